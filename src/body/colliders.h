/* The collider store. A collider's row is its id's slot, and never moves. Row 0 is blank, for idle lanes. */
#ifndef CAROM_BODY_COLLIDERS_H
#define CAROM_BODY_COLLIDERS_H

#include "body/bodies.h"
#include "core/aabb.h"
#include "shape/mesh/mesh.h"

#include <carom/events.h>

/* A shape's geometry and its pose relative to its body: all that the narrow phase needs to place it in the world. */
typedef struct crm_placement {
    crm_geometry geometry;
    carom_quat rotation; /* from the shape's frame to the body's */
    carom_vec3 offset;   /* from the body's centre of mass to the shape's centre, in the body's axes */
    float max_extent;    /* max distance from the centre of mass to the core; bounds its motion per radian */
} crm_placement;

/* Bounds on a collider's motion in the last step, and as predicted for this one. No point of the core moves by more
 * than the arc from where the translation takes it. Two quads. */
typedef struct crm_motion_bound {
    carom_vec3 last_translation;
    float last_arc;
    carom_vec3 next_translation;
    float next_arc;
} crm_motion_bound;

typedef struct crm_filter {
    uint64_t category, mask;
} crm_filter;

static inline bool crm_filters_match(crm_filter a, crm_filter b) { return a.mask & b.category && b.mask & a.category; }

/* The parts of the user's definition that no other column holds. */
typedef struct crm_collider_source {
    carom_shape *shape;
    carom_vec3 position;
    float density;
} crm_collider_source;

typedef struct crm_siblings {
    uint32_t next, previous; /* in the list of a body's colliders; 0 ends it */
} crm_siblings;

enum {
    CRM_COLLIDER_KIND = 15,       /* a crm_shape_kind */
    CRM_COLLIDER_MOVING = 1 << 4, /* its body is not static */
    CRM_COLLIDER_DYNAMIC = 1 << 5,
    CRM_COLLIDER_NEEDS_QUERY = 1 << 6, /* its AABB changed, so it may have new pairs */
    /* These two flags outlive the collider, because pairs refer to its slot until the next step. */
    CRM_COLLIDER_CHANGED = 1 << 7,  /* its pairs' manifolds and materials are out of date */
    CRM_COLLIDER_REPLACED = 1 << 8, /* its pairs must be discarded */
    CRM_COLLIDER_ASLEEP = 1 << 9,
    CRM_COLLIDER_DISABLED = 1 << 10,
    CRM_COLLIDER_IN_CROWD = 1 << 11,  /* during a step: see broadphase/crowds.h */
    CRM_COLLIDER_PAIRED = 1 << 12,    /* it has had a pair */
    CRM_COLLIDER_CHARACTER = 1 << 13, /* for these two, see characters.h */
    CRM_COLLIDER_OF_MOVER = 1 << 14,
    /* The user's CAROM_COLLIDER_ flags, times this unit. */
    CRM_COLLIDER_OPTION_UNIT = 1 << 16,
    CRM_COLLIDER_OPTIONS = 15 * CRM_COLLIDER_OPTION_UNIT,
    CRM_COLLIDER_SENSOR = CAROM_COLLIDER_SENSOR * CRM_COLLIDER_OPTION_UNIT,
};

/* SPARSE columns are zero for most colliders, or most static ones: see core/columns.h. */
#define CRM_COLLIDER_COLUMNS_BY_USE(X, SPARSE)                     \
    X(crm_placement, placement)                                    \
    X(float, inner_radius)                                         \
    X(uint32_t, body) /* its slot */                               \
    X(uint32_t, flags)                                             \
    X(crm_filter, filter)                                          \
    X(crm_material, material)                                      \
    X(crm_collider_source, source)                                 \
    SPARSE(crm_siblings, siblings)                                 \
    SPARSE(uint64_t, user_data)                                    \
    SPARSE(uint32_t, first_touch) /* with a mesh: see touches.h */ \
    SPARSE(crm_motion_bound, motion_bound)                         \
    X(crm_aabb, aabb) /* as stored in the BVH */                   \
    X(uint32_t, leaf) /* its location in the BVH */
#define CRM_COLLIDER_COLUMNS(X) CRM_COLLIDER_COLUMNS_BY_USE(X, X)

typedef struct crm_colliders {
    crm_rows rows;
    CRM_COLLIDER_COLUMNS(CRM_DECLARE_COLUMN)
    crm_ids ids;        /* a slot's `row` is its index in `moving` */
    crm_indices moving; /* the colliders of moving bodies; has room for every row */
    /* Those with any CRM_COLLIDER_DIRTY flag. It has room for every row, so marking cannot fail. */
    crm_indices dirty;
    crm_changes changes; /* its working set is those two lists */
} crm_colliders;

bool crm_colliders_init(const carom_allocator *allocator, crm_colliders *colliders);
/* Releases their shapes too. */
void crm_colliders_free(const carom_allocator *allocator, crm_colliders *colliders);

/* Guarantees that the next `count` additions succeed. False if memory ran out. */
bool crm_colliders_reserve_many(const carom_allocator *allocator, crm_colliders *colliders, uint32_t count);
static inline bool crm_colliders_reserve(const carom_allocator *allocator, crm_colliders *colliders)
{
    return crm_colliders_reserve_many(allocator, colliders, 1);
}
/* Adds a blank collider to the body in that row, and returns its slot. */
uint32_t crm_colliders_add(crm_colliders *colliders, crm_bodies *bodies, uint32_t body_row);
/* Links the collider into that body's list. */
void crm_collider_attach(crm_colliders *colliders, crm_bodies *bodies, uint32_t collider, uint32_t body_row);
void crm_colliders_remove(crm_colliders *colliders, crm_bodies *bodies, uint32_t collider);

/* The flags that mirror the body's. */
enum {
    CRM_COLLIDER_CLASS = CRM_COLLIDER_MOVING | CRM_COLLIDER_DYNAMIC | CRM_COLLIDER_ASLEEP | CRM_COLLIDER_DISABLED |
                         CRM_COLLIDER_CHARACTER | CRM_COLLIDER_OF_MOVER
};

static inline uint32_t crm_collider_class_of(uint32_t body_flags)
{
    return (crm_body_is_static(body_flags) ? 0u : CRM_COLLIDER_MOVING) |
           (body_flags & CRM_BODY_DYNAMIC ? CRM_COLLIDER_DYNAMIC : 0u) |
           (body_flags & CRM_BODY_CHARACTER ? CRM_COLLIDER_CHARACTER : 0u) |
           (body_flags & CRM_BODY_OF_MOVER ? CRM_COLLIDER_OF_MOVER : 0u) |
           (body_flags & CRM_BODY_ASLEEP ? CRM_COLLIDER_ASLEEP : 0u) |
           (body_flags & CRM_BODY_DISABLED ? CRM_COLLIDER_DISABLED : 0u);
}

/* Updates the CRM_COLLIDER_CLASS flags from the body's flags, and the collider's membership of `moving`. */
void crm_collider_sync_body_flags(crm_colliders *colliders, uint32_t collider, uint32_t body_flags);

/* Transforms a point from the shape's frame to the body's. */
carom_vec3 crm_collider_point(const crm_colliders *colliders, uint32_t collider, carom_vec3 in_shape);

/* A shape's world pose. The two rotations are kept apart, so that points can be transformed in double precision. */
typedef struct crm_exact_pose {
    carom_pos origin;
    carom_quat shape_rotation, body_rotation;
} crm_exact_pose;

/* quat_rotate in double precision. */
static inline carom_pos crm_rotate_exactly(carom_quat q, carom_pos v)
{
    if (q.x == 0 && q.y == 0 && q.z == 0) return v;
    const carom_pos twice = {2 * (q.y * v.z - q.z * v.y), 2 * (q.z * v.x - q.x * v.z), 2 * (q.x * v.y - q.y * v.x)};
    return (carom_pos){v.x + q.w * twice.x + (q.y * twice.z - q.z * twice.y),
                       v.y + q.w * twice.y + (q.z * twice.x - q.x * twice.z),
                       v.z + q.w * twice.z + (q.x * twice.y - q.y * twice.x)};
}

crm_exact_pose crm_collider_pose(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t collider);

/* Transforms a point from the shape's frame to the world's. */
static inline carom_pos crm_point_at_pose(const crm_exact_pose *pose, carom_vec3 in_shape)
{
    const carom_pos arm = crm_rotate_exactly(
        pose->body_rotation, crm_rotate_exactly(pose->shape_rotation, (carom_pos){in_shape.x, in_shape.y, in_shape.z}));
    return (carom_pos){pose->origin.x + arm.x, pose->origin.y + arm.y, pose->origin.z + arm.z};
}

static inline carom_pos crm_collider_world_point(const crm_bodies *bodies, const crm_colliders *colliders,
                                                 uint32_t collider, carom_vec3 in_shape)
{
    const crm_exact_pose pose = crm_collider_pose(bodies, colliders, collider);
    return crm_point_at_pose(&pose, in_shape);
}

/* Completes a placement that has its rotation, on a body with this centre of mass. */
void crm_place_shape(crm_placement *placement, const crm_collider_source *source, carom_vec3 centre_of_mass);

static inline void crm_collider_place(crm_colliders *colliders, uint32_t collider, carom_vec3 centre_of_mass)
{
    crm_place_shape(&colliders->placement[collider], &colliders->source[collider], centre_of_mass);
}

enum { CRM_COLLIDER_DIRTY = CRM_COLLIDER_NEEDS_QUERY | CRM_COLLIDER_CHANGED | CRM_COLLIDER_REPLACED };

static inline void crm_collider_mark_dirty(crm_colliders *colliders, uint32_t collider, uint32_t flags)
{
    CRM_ASSERT(collider < colliders->rows.count);
    CRM_ASSERT(flags && !(flags & ~(uint32_t)CRM_COLLIDER_DIRTY));
    if (!(colliders->flags[collider] & CRM_COLLIDER_DIRTY)) {
        CRM_ASSERT(colliders->dirty.count < colliders->dirty.capacity);
        colliders->dirty.items[colliders->dirty.count++] = collider;
    }
    colliders->flags[collider] |= flags;
}

static inline crm_shape_kind crm_collider_kind(const crm_colliders *colliders, uint32_t collider)
{
    return (crm_shape_kind)(colliders->flags[collider] & CRM_COLLIDER_KIND);
}

/* The user's index for a triangle of the collider, if it is a mesh. */
static inline uint32_t crm_user_triangle(const crm_colliders *colliders, uint32_t collider, uint32_t triangle)
{
    if (crm_collider_kind(colliders, collider) != CRM_TRIANGLE) return CAROM_NO_TRIANGLE;
    return crm_mesh_user_index(colliders->source[collider].shape->mesh, triangle);
}

/* The index is that of a triangle of the collider, or CAROM_NO_MATERIAL. */
static inline const crm_material *crm_material_at_index(const crm_colliders *colliders, uint32_t collider,
                                                        uint32_t index)
{
    return index == CAROM_NO_MATERIAL ? &colliders->material[collider]
                                      : &colliders->source[collider].shape->mesh->materials[index];
}

/* The CAROM_QUERY_ flag of its body's motion. */
static inline uint32_t crm_query_flag_of(uint32_t flags)
{
    if ((flags & (CRM_COLLIDER_DYNAMIC | CRM_COLLIDER_CHARACTER)) == CRM_COLLIDER_DYNAMIC) return CAROM_QUERY_DYNAMIC;
    return flags & CRM_COLLIDER_MOVING ? CAROM_QUERY_KINEMATIC : CAROM_QUERY_STATIC;
}

static inline bool crm_collider_is_awake(uint32_t flags)
{
    return (flags & (CRM_COLLIDER_MOVING | CRM_COLLIDER_ASLEEP | CRM_COLLIDER_DISABLED)) == CRM_COLLIDER_MOVING;
}

static inline carom_party crm_party_of_body(const crm_bodies *bodies, uint32_t slot)
{
    if (!slot) return (carom_party){0};
    return (carom_party){.body = {crm_id_of(&bodies->ids, slot)},
                         .body_data = bodies->user_data[crm_body_row(bodies, slot)]};
}

static inline carom_party crm_party_of(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t collider)
{
    carom_party party = crm_party_of_body(bodies, colliders->body[collider]);
    party.collider.bits = crm_id_of(&colliders->ids, collider);
    party.collider_data = colliders->user_data[collider];
    return party;
}

static inline bool crm_has_siblings(const crm_colliders *colliders, uint32_t collider)
{
    return colliders->siblings[collider].next || colliders->siblings[collider].previous;
}

#endif
