/* The resolver on its own, for callers who bring their own detector and arrays. It needs no world.
 *
 * Every contact given counts as touching, and gets an impulse if it is closing. No call allocates or reaches past its
 * count. All input is checked before anything is written. docs/resolver.md has examples and the derivation. */
#ifndef CAROM_RESOLVE_H
#define CAROM_RESOLVE_H

#include <carom/backend.h>
#include <carom/collide.h>

/* Input past these limits, or those of base.h, is refused. */
#define CAROM_RESOLVE_MAX_COUNT 100000000u   /* contacts or bodies in one call */
#define CAROM_RESOLVE_MAX_INVERSE 1e20f      /* 1/kg or 1/(kg m^2); and what weighs over 1e20 kg does not move */
#define CAROM_RESOLVE_MAX_FRICTION 1e3f      /* Coulomb coefficient */
#define CAROM_RESOLVE_NORMAL_TOLERANCE 1e-3f /* how far a normal's length may be from 1 */

CAROM_BEGIN_DECLS

/* A column is an array of `count` floats, one a contact, with no more alignment than a float's. Columns that are only
 * read may be one and the same; one that is written must overlap no other. */
typedef struct carom_columns2 {
    float *x, *y;
} carom_columns2;

typedef struct carom_const_columns2 {
    const float *x, *y;
} carom_const_columns2;

typedef struct carom_columns3 {
    float *x, *y, *z;
} carom_columns3;

typedef struct carom_const_columns3 {
    const float *x, *y, *z;
} carom_const_columns3;

typedef struct carom_symmetric_columns {
    const float *xx, *yy, *zz, *xy, *xz, *yz;
} carom_symmetric_columns;

/* Independent contacts in 3D: each has two bodies of its own. */

typedef struct carom_body_columns {
    carom_columns3 linear_velocity;  /* of the centre of mass, m/s; updated */
    carom_columns3 angular_velocity; /* rad/s; updated */
    carom_const_columns3 arm;        /* from the centre of mass to the contact, m */
    /* Along each axis, 1/kg. For a free body give the same column three times; a locked axis or static body has 0. */
    carom_const_columns3 inverse_mass;
    carom_symmetric_columns inverse_inertia; /* 1/(kg m^2); positive semidefinite; all 0 if the body cannot turn */
} carom_body_columns;

typedef struct carom_contacts_def {
    uint32_t size;
    carom_backend backend; /* default CAROM_BACKEND_AUTO */
    size_t count;
    carom_body_columns a, b;
    carom_const_columns3 normal; /* unit, from a to b */
    const float *restitution;    /* 0 to 1 */
    const float *friction;       /* Coulomb coefficient */
    /* Outputs; each column may be NULL. */
    carom_columns3 impulse;            /* on b, N s; a gets the opposite */
    carom_columns3 tangent, bitangent; /* the contact basis: tangent x bitangent = normal */
} carom_contacts_def;

CAROM_DEFINE_DEFAULT(carom_contacts_def)
/* A contact that closed at speed u parts at restitution * u. Friction stays within its cone, and no energy is added. */
CAROM_API carom_status carom_resolve_contacts(const carom_contacts_def *def);

/* Independent discs in 2D, without friction or spin. */

typedef struct carom_disc_columns {
    carom_const_columns2 position; /* of the centre, m */
    carom_columns2 velocity;       /* m/s; updated */
    const float *inverse_mass;     /* 1/kg; 0 for a disc that nothing moves */
} carom_disc_columns;

typedef struct carom_disc_pairs_def {
    uint32_t size;
    carom_backend backend; /* default CAROM_BACKEND_AUTO */
    size_t count;
    carom_disc_columns a, b;
    const float *restitution; /* 0 to 1 */
    float *impulse;           /* output, may be NULL: on b, along the normal, N s */
} carom_disc_pairs_def;

CAROM_DEFINE_DEFAULT(carom_disc_pairs_def)
/* The normal is the line from a's centre to b's, or +x where they are within 1e-15 m of each other. */
CAROM_API carom_status carom_resolve_disc_pairs(const carom_disc_pairs_def *def);

typedef struct carom_disc_walls_def {
    uint32_t size;
    carom_backend backend; /* default CAROM_BACKEND_AUTO */
    size_t count;
    carom_columns2 velocity;     /* of the disc, m/s; updated */
    carom_const_columns2 normal; /* unit, from the wall, which is still, to the disc */
    const float *restitution;    /* 0 to 1 */
} carom_disc_walls_def;

CAROM_DEFINE_DEFAULT(carom_disc_walls_def)
CAROM_API carom_status carom_resolve_disc_walls(const carom_disc_walls_def *def);

/* A list of contacts over shared bodies. It is serial, so it has no backend to pick. */

typedef struct carom_symmetric {
    float xx, yy, zz, xy, xz, yz;
} carom_symmetric;

/* Fields are as in carom_body_columns. All zero is a static body. */
typedef struct carom_list_body {
    carom_pos position; /* of the centre of mass, m; updated */
    carom_vec3 linear_velocity, angular_velocity;
    carom_vec3 inverse_mass;
    carom_symmetric inverse_inertia;
    uint32_t user_data; /* the caller's own; never read or written */
} carom_list_body;

typedef struct carom_list_contact {
    carom_contact_point point; /* as carom_collide gives it */
    uint32_t a, b;             /* indices of two different bodies */
    float restitution, friction;
} carom_list_contact;

/* As a bound: 1024, and 64 more for each contact. */
#define CAROM_BOUND_BY_COUNT UINT32_MAX

typedef struct carom_list_def {
    uint32_t size;
    uint32_t body_count, contact_count;
    uint32_t max_impulses; /* default CAROM_BOUND_BY_COUNT */
    uint32_t max_pushes;   /* likewise; with 0 no body is moved */
    float speed_tolerance; /* m/s: a contact that closes no faster is left alone; default 1e-4 */
    float depth_tolerance; /* m: and so is an overlap no deeper; default 1e-5 */
    uint32_t reserved;
    carom_list_body *bodies;
    const carom_list_contact *contacts;
    carom_vec3 *impulses; /* output, may be NULL: each contact's total on its b, N s */
    void *scratch;        /* any alignment and contents */
    size_t scratch_bytes; /* at least carom_list_scratch_bytes() */
} carom_list_def;

/* Contacts can be left with no bound met only where neither body is able to move along the normal. */
typedef struct carom_list_pass {
    uint32_t steps;         /* impulses or pushes applied */
    uint32_t contacts_left; /* still closing, or still overlapping, by more than the tolerance */
    bool met_bound;         /* the bound ended the pass */
    uint8_t reserved[3];
} carom_list_pass;

typedef struct carom_list_result {
    carom_list_pass impulses, pushes;
} carom_list_result;

CAROM_DEFINE_DEFAULT(carom_list_def)
/* 0 if a count is past CAROM_RESOLVE_MAX_COUNT. */
CAROM_API size_t carom_list_scratch_bytes(uint32_t body_count, uint32_t contact_count);

/* Gives an impulse to the contact that closes fastest (the first in the list, of equals), again and again. Then pushes
 * the deepest overlap apart, again and again, moving bodies in proportion to their inverse mass without turning them.
 * result may be NULL. */
CAROM_API carom_status carom_resolve_list_sized(const carom_list_def *def, carom_list_result *result,
                                                size_t result_size);
static inline carom_status carom_resolve_list(const carom_list_def *def, carom_list_result *result)
{
    return carom_resolve_list_sized(def, result, sizeof *result);
}

CAROM_END_DECLS

#endif
