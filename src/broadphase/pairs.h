/* The pair table: one row for every two colliders whose AABBs overlap or recently did, with the narrow phase's cached
 * data for them. A pair with a mesh has a further row for the manifold of each triangle that it may touch: see
 * mid_phase/mid_phase.h. A hash table finds a row by its colliders and triangles. */
#ifndef CAROM_BROADPHASE_PAIRS_H
#define CAROM_BROADPHASE_PAIRS_H

#include "body/colliders.h"
#include "broadphase/overlap.h"
#include "core/hash.h"
#include "shape/mesh/mesh.h"

/* The cached separating axis, or the axis of minimum penetration. One quad. */
typedef struct crm_pair_axis {
    carom_vec3 normal; /* from a to b */
    float size;        /* the smaller inner radius */
} crm_pair_axis;

/* The triangle of each collider that the pair is for; 0 for a convex collider or a whole mesh. */
typedef struct crm_triangle_ids {
    uint32_t a, b;
} crm_triangle_ids;

/* The `gap` of a triangle that the mid phase has ruled out. */
#define CRM_CULLED_GAP INFINITY

/* A face normal that replaces the normals of internal edges on the pair's ground side: see seams.h. One quad. */
typedef struct crm_seam {
    carom_vec3 normal; /* from a to b */
    float depth;       /* it applies while the penetration along the normal is less than this */
} crm_seam;

/* The two materials mixed, or the values that the user's contact editor set. */
typedef struct crm_surface {
    float friction, restitution;
} crm_surface;

enum {
    CRM_PAIR_KINDS = 63,           /* a's shape kind times CRM_SHAPE_KINDS, plus b's */
    CRM_PAIR_A_IMMOVABLE = 1 << 6, /* by the contact editor, for this step */
    CRM_PAIR_B_IMMOVABLE = 1 << 7,
    CRM_PAIR_A_DYNAMIC = 1 << 8,
    CRM_PAIR_B_DYNAMIC = 1 << 9,
    CRM_PAIR_BOUNCY = 1 << 10,            /* its restitution is above 0 */
    CRM_PAIR_EXTENDED_MATERIAL = 1 << 11, /* a material needs more than one coefficient of friction */
    CRM_PAIR_HAS_POINT = 1 << 12,         /* its last manifold had at least one point */
    CRM_PAIR_HAS_PATCH = 1 << 13,         /* and more than one */
    CRM_PAIR_LOADED = 1 << 14,            /* its contact carried a load at the end of the last step */
    CRM_PAIR_SLEEPER = 1 << 15,           /* one of its bodies may be asleep */
    /* The options of either collider. A sensor's pair has no other option, and neither DYNAMIC flag. */
    CRM_PAIR_SENSOR = CAROM_COLLIDER_SENSOR * CRM_COLLIDER_OPTION_UNIT,
    CRM_PAIR_CONTACT_EVENTS = CAROM_COLLIDER_CONTACT_EVENTS * CRM_COLLIDER_OPTION_UNIT,
    CRM_PAIR_IMPACT_EVENTS = CAROM_COLLIDER_IMPACT_EVENTS * CRM_COLLIDER_OPTION_UNIT,
    CRM_PAIR_EDITABLE = CAROM_COLLIDER_EDITS_CONTACTS * CRM_COLLIDER_OPTION_UNIT,
    CRM_PAIR_EDITED = 1 << 20,      /* the contact editor has been called for it in this step */
    CRM_PAIR_VETOED = 1 << 21,      /* and disabled it */
    CRM_PAIR_SENSED = 1 << 22,      /* in this step a sweep found that it touches its sensor */
    CRM_PAIR_IMPACTED = 1 << 23,    /* while impact events are summed, it has an entry in the log */
    CRM_PAIR_TRIANGLES = 1 << 24,   /* it is for a triangle of one collider, or of each */
    CRM_PAIR_EXPOSED = 1 << 25,     /* one side is ground, with edges that may be internal to a seam */
    CRM_PAIR_SEAM = 1 << 26,        /* its `seam` is set */
    CRM_PAIR_A_IS_GROUND = 1 << 27, /* and not b */
    CRM_PAIR_BURIED = 1 << 28,      /* see CRM_BURIED_DEPTH */
    CRM_PAIR_FOLLOWS = 1 << 29,     /* another pair's contact is solved in place of its own: see mesh/clusters.h */
    CRM_PAIR_MERGED = 1 << 30,      /* its cluster's manifold was merged after its own was last computed */
    /* A pair with all of these is not swept. A wall still is, so that nothing tunnels through it. */
    CRM_PAIR_BURIED_DYNAMIC = CRM_PAIR_BURIED | CRM_PAIR_A_DYNAMIC | CRM_PAIR_B_DYNAMIC,
};

/* It stands for a mesh as a whole, and never has a role. Its only other flags are its kinds and CRM_PAIR_SLEEPER. */
#define CRM_PAIR_WHOLE_MESH 0x80000000u

/* A pair's role: which solvers handle it in this step. It may have both bits, and has none if it cannot touch. */
enum {
    CRM_ROLE_SOFT = 1,  /* it is a contact constraint in the soft solver */
    CRM_ROLE_SWEPT = 2, /* CCD: the impact pass looks for its time of impact */
    CRM_ROLE_KEPT = 4,  /* only until the narrow phase gives it one of those: the mid phase kept its triangle */
};

enum { CRM_PAIR_KIND_COUNT = CRM_SHAPE_KINDS * CRM_SHAPE_KINDS };
_Static_assert(CRM_PAIR_KIND_COUNT <= CRM_PAIR_KINDS + 1, "the kinds fit below the flags");

/* SPARSE columns are zero for most pairs: see core/columns.h. */
#define CRM_PAIR_COLUMNS_BY_USE(X, SPARSE)                                                          \
    X(uint32_t, a) /* its shape's kind is no later than b's */                                      \
    X(uint32_t, b)                                                                                  \
    SPARSE(crm_triangle_ids, triangles)                                                             \
    SPARSE(crm_seam, seam)                                                                          \
    X(uint32_t, flags)                                                                              \
    X(crm_pair_axis, axis)                                                                          \
    X(crm_surface, surface)                                                                         \
    X(float, impulse)               /* total along the normal, in the last step */                  \
    SPARSE(uint32_t, touch)         /* index of its crm_touch, or 0 */                              \
    X(float, gap)                   /* a lower bound on the separation along the axis */            \
    X(float, recycle_distance)      /* relative motion left before its manifold or cull is stale */ \
    X(float, strain)                /* see crm_constraint */                                        \
    X(uint32_t, contact)            /* index of its crm_contact; 0 unless it is in the solver */    \
    SPARSE(uint32_t, triangle_list) /* with a whole mesh: see mid_phase/lists.h */                  \
    X(uint32_t, sweep)              /* during a step, its index among the swept pairs, plus one */  \
    X(uint8_t, role)                /* during a step, its CRM_ROLE_ bits */
#define CRM_PAIR_COLUMNS(X) CRM_PAIR_COLUMNS_BY_USE(X, X)

/* A copy of one row. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a type and a name. */
#define CRM_DECLARE_CELL(type, name) type name;
typedef struct crm_pair_record {
    CRM_PAIR_COLUMNS(CRM_DECLARE_CELL)
} crm_pair_record;

typedef struct crm_pair_entry {
    uint32_t hash; /* 0: empty */
    uint32_t pair;
} crm_pair_entry;

typedef struct crm_pairs {
    crm_rows rows;
    CRM_PAIR_COLUMNS(CRM_DECLARE_COLUMN)
    CRM_ARRAY(crm_pair_entry) table; /* linear probing; at most half full; the count is a power of two */
} crm_pairs;

#define CRM_NO_PAIR UINT32_MAX

bool crm_pairs_init(const carom_allocator *allocator, crm_pairs *pairs);
void crm_pairs_free(const carom_allocator *allocator, crm_pairs *pairs);

/* Whether `first` is the `a` of its pair with `second`. */
bool crm_comes_first(const crm_colliders *colliders, uint32_t first, uint32_t second);

/* The same for either order of the colliders. Never 0. */
static inline uint32_t crm_pair_hash(uint32_t first, uint32_t second, crm_triangle_ids triangles)
{
    const uint64_t key = (uint64_t)min_u32(first, second) << 32 | max_u32(first, second);
    return (uint32_t)(crm_hash_word(crm_hash_word(0, key), (uint64_t)triangles.a << 32 | triangles.b) >> 32) |
           0x80000000u;
}

/* Call ahead of finding, adding or removing the pair with this hash. */
static inline void crm_pairs_prefetch(const crm_pairs *pairs, uint32_t hash)
{
    crm_prefetch(&pairs->table.items[hash & (pairs->table.count - 1)]);
}

/* These return CRM_NO_PAIR if there is none. The first takes the colliders in either order, the second as a and b. */
uint32_t crm_pairs_find(const crm_pairs *pairs, uint32_t first, uint32_t second);
uint32_t crm_pairs_find_triangles(const crm_pairs *pairs, uint32_t a, uint32_t b, crm_triangle_ids triangles);
/* crm_pairs_find for each of at most CRM_MAX_OVERLAPS. */
void crm_pairs_find_many(const crm_pairs *pairs, const crm_overlap *overlaps, uint32_t count, uint32_t *found);

/* Everything that a new pair takes from its colliders. Workers gather it in parallel, which keeps the serial insertion
 * short. */
typedef struct crm_new_pair {
    uint32_t a, b;
    crm_triangle_ids triangles;
    uint32_t flags;
    float size;
    crm_surface surface;
} crm_new_pair;

/* `a` and `b` are in the order of crm_comes_first. */
crm_new_pair crm_describe_pair(const crm_colliders *colliders, uint32_t a, uint32_t b);
crm_new_pair crm_describe_triangles(const crm_colliders *colliders, uint32_t a, uint32_t b, crm_triangle_ids triangles);
/* There must be room: see crm_pairs_reserve. */
uint32_t crm_pairs_add(crm_pairs *pairs, const crm_new_pair *pair);

/* A pair's size is its smaller inner radius. A static mesh is left out, since the size of level geometry says nothing
 * about the bodies on it. */
static inline float crm_pair_size(const crm_colliders *colliders, uint32_t a, uint32_t b)
{
    if ((colliders->flags[b] & (CRM_COLLIDER_KIND | CRM_COLLIDER_MOVING)) == CRM_TRIANGLE)
        return colliders->inner_radius[a];
    return min_float(colliders->inner_radius[a], colliders->inner_radius[b]);
}

typedef struct crm_materials {
    const crm_material *a, *b;
} crm_materials;

static inline const crm_material *crm_material_of_triangle(const crm_colliders *colliders, uint32_t collider,
                                                           uint32_t triangle)
{
    if (crm_collider_kind(colliders, collider) != CRM_TRIANGLE) return &colliders->material[collider];
    return crm_mesh_material(colliders->source[collider].shape->mesh, triangle, &colliders->material[collider]);
}

static inline crm_materials crm_pair_materials(const crm_pairs *pairs, const crm_colliders *colliders, uint32_t pair)
{
    return (crm_materials){crm_material_of_triangle(colliders, pairs->a[pair], pairs->triangles[pair].a),
                           crm_material_of_triangle(colliders, pairs->b[pair], pairs->triangles[pair].b)};
}

static inline crm_surface crm_surface_of(crm_materials of)
{
    return (crm_surface){crm_mixed_friction(of.a, of.b), crm_mixed_restitution(of.a, of.b)};
}

static inline crm_surface crm_mixed_surface(const crm_pairs *pairs, const crm_colliders *colliders, uint32_t pair)
{
    return crm_surface_of(crm_pair_materials(pairs, colliders, pair));
}

/* The last pair moves into its row. */
void crm_pairs_remove(crm_pairs *pairs, uint32_t pair);

/* A sleeping island extracts its pairs, and inserts them again when it wakes. Reserve room before any insertion. */
crm_pair_record crm_pairs_extract(crm_pairs *pairs, uint32_t pair);
bool crm_pairs_reserve(const carom_allocator *allocator, crm_pairs *pairs, uint32_t more);
uint32_t crm_pairs_insert_record(crm_pairs *pairs, const crm_pair_record *record);

/* Refills the hash table from the rows, and first shrinks it if it is far too large. */
void crm_pairs_rehash(crm_pairs *pairs);

/* The first pair from `pair` on that has any of the flags, or the row count. It is fast when few pairs have them. */
uint32_t crm_next_pair_with(const crm_pairs *pairs, uint32_t pair, uint32_t flags);
#define CRM_FOR_PAIRS_WITH(pair, pairs, flags) \
    for (uint32_t pair = 0; ((pair) = crm_next_pair_with(pairs, pair, flags)) < (pairs)->rows.count; (pair)++)

void crm_pair_set_surface(crm_pairs *pairs, uint32_t pair, crm_surface surface);

/* Invalidates the cached separation, manifold and seam, and mixes the materials again. */
void crm_pair_reset(crm_pairs *pairs, const crm_colliders *colliders, uint32_t pair);

/* Call before running kernels over the rows. */
void crm_pairs_clear_padding(crm_pairs *pairs);

#endif
