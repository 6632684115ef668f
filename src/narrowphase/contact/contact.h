/* A contact: a manifold in the form that the solver takes, with the impulses that warm-start it.
 *
 * Its points lie in one plane, so each is stored as two coordinates about a shared centre. Two-component vectors are
 * along the tangents of wide_contact_basis(normal). Impulses act on b, and are stored per second, that is as forces, so
 * that they carry over between substeps of different lengths. */
#ifndef CAROM_NARROWPHASE_CONTACT_CONTACT_H
#define CAROM_NARROWPHASE_CONTACT_CONTACT_H

#include "core/assert.h"
#include "core/changes.h"
#include "core/math.h"
#include "core/memory.h"

#include <carom/collide.h>

/* The gap of an unused point. It is finite, so that arithmetic on it stays finite. */
#define CRM_ABSENT_GAP 1e20f

typedef struct crm_point {
    float lever_x, lever_y; /* (point - centre) x normal: the torque about the centre of a unit impulse here */
    float gap, impulse;
} crm_point;

/* Eight quads. A one-point contact uses points[0], and so needs only the first cache line. */
typedef struct crm_contact {
    carom_vec3 normal; /* from a to b */
    float friction;    /* the coefficient */
    carom_vec3 arm_a;  /* from a's centre of mass to the centre, on a's surface */
    float friction_x;  /* friction impulse, with friction_y */
    carom_vec3 arm_b;
    float friction_y;
    crm_point points[CAROM_MAX_MANIFOLD_POINTS];
    float rolling_x, rolling_y, twist; /* angular impulse */
    union {
        float max_force; /* along the normal, for one step; 0 for none: see solver/jams.h */
        uint32_t next_free;
    };
} crm_contact;

/* Clears what a one-point contact may have left over from a patch. */
static inline void crm_keep_first_point(crm_contact *contact)
{
    for (size_t i = 1; i < CAROM_MAX_MANIFOLD_POINTS; i++) contact->points[i] = (crm_point){.gap = CRM_ABSENT_GAP};
    contact->rolling_x = contact->rolling_y = contact->twist = 0;
}

/* The force along the normal. */
static inline float crm_contact_load(const crm_contact *contact, bool is_patch)
{
    float load = 0;
    for (size_t i = 0; i < (is_patch ? CAROM_MAX_MANIFOLD_POINTS : 1); i++) load += contact->points[i].impulse;
    return load;
}

/* From the centre to one point, in world axes. The tangents of wide_contact_basis are those of the nearer of +z and -z,
 * rotated onto the normal. */
static inline carom_vec3 crm_contact_offset(const crm_contact *contact, size_t point)
{
    const carom_vec3 normal = contact->normal;
    const float side = copysignf(1, normal.z);
    const carom_quat rotation = quat_normalize((carom_quat){-side * normal.y, side * normal.x, 0, 1 + side * normal.z});
    return quat_rotate(rotation,
                       (carom_vec3){-contact->points[point].lever_y, side * contact->points[point].lever_x, 0});
}

/* A pool with a free list. Contact 0 is blank, for idle lanes. */
typedef struct crm_contact_pool {
    CRM_ARRAY(crm_contact) contacts;
    uint32_t first_free;
    crm_changes changes; /* the working set is the contacts of awake pairs */
} crm_contact_pool;

/* Returns a blank contact; 0 if memory ran out. */
static inline uint32_t crm_contact_allocate(const carom_allocator *allocator, crm_contact_pool *pool)
{
    const uint32_t contact = pool->first_free;
    if (!contact) return CRM_PUSH(allocator, &pool->contacts, (crm_contact){0}) ? pool->contacts.count - 1 : 0;
    CRM_ASSERT(contact < pool->contacts.count);
    pool->first_free = pool->contacts.items[contact].next_free;
    pool->contacts.items[contact] = (crm_contact){0};
    return contact;
}

static inline void crm_contact_release(crm_contact_pool *pool, uint32_t contact)
{
    CRM_ASSERT(contact != 0 && contact < pool->contacts.count && contact != pool->first_free);
    pool->contacts.items[contact].next_free = pool->first_free;
    pool->first_free = contact;
    crm_note_change(&pool->changes, contact);
}

#endif
