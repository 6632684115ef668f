/* Islands: the sets of bodies that constraints connect, and each one's substep multiplier. An island runs 2, 4, 8 or 16
 * times the substeps if its contacts are too soft (see stiffness.h), or its joints' arms turn too far in a substep. */
#ifndef CAROM_ISLAND_ISLANDS_H
#define CAROM_ISLAND_ISLANDS_H

#include "body/vehicles.h"
#include "core/step.h"
#include "core/tuning.h"
#include "island/mechanisms.h"

/* The nodes of the graph are the moving bodies, numbered from 1. In a constraint, node 0 is any body that is not
 * dynamic. */
static inline uint32_t crm_node_of_row(const crm_bodies *bodies, uint32_t row)
{
    return row - bodies->first_moving + 1;
}

static inline uint32_t crm_node_of(const crm_bodies *bodies, uint32_t slot, bool dynamic)
{
    return dynamic ? crm_node_of_row(bodies, crm_body_row(bodies, slot)) : 0;
}

static inline uint32_t crm_row_of_node(const crm_bodies *bodies, uint32_t node)
{
    return node - 1 + bodies->first_moving;
}
static inline uint32_t crm_node_count(const crm_bodies *bodies)
{
    return bodies->rows.count - bodies->first_moving + 1;
}

enum {
    CRM_CONSTRAINT_SUPPORT = 1,  /* one body rests on the other */
    CRM_CONSTRAINT_MEASURED = 2, /* its strain is not just an estimate */
    CRM_CONSTRAINT_BURIED = 4,   /* see CRM_BURIED_DEPTH */
    CRM_CONSTRAINT_ITERATED = 8, /* its extra stiffness needs extra iterations */
};

/* A contact, or a swept pair that may become a contact during the step. It holds what the solver would
 * otherwise look up at random, and carries the solver's results back. Two quads. */
typedef struct crm_constraint {
    uint32_t a, b;      /* nodes */
    uint32_t other_row; /* of the body that is not dynamic, if there is one */
    uint32_t item;      /* the pair */
    float strain;       /* under its last load, at a substep multiplier of 1 */
    union {
        float size;    /* a pair's size, until the solver stores its results */
        float impulse; /* then its normal impulse over the step */
    };
    uint32_t contact;         /* 0 for a swept pair */
    uint8_t type;             /* a crm_contact_type; a bundle holds one type */
    uint8_t flags;            /* CRM_CONSTRAINT_ */
    uint16_t extra_stiffness; /* in 1 / CRM_STIFFNESS_UNIT of the usual */
} crm_constraint;

typedef CRM_ARRAY(crm_constraint) crm_constraints;

enum { CRM_STIFFNESS_UNIT = 128 };

/* Sums over the constraints of one body, and then over those of its stack: see stiffness.h. A jointed body is a stack
 * by itself. */
typedef struct crm_stack {
    uint32_t root; /* the node that holds the stack's sums */
    uint32_t body_count, contact_count;
    uint32_t support_count;  /* of the pairs that join its bodies */
    uint32_t footing_count;  /* of its bodies that rest on a static or kinematic one */
    uint32_t measured_count; /* of its contacts whose strain is that of a real load */
    float max_strain, max_estimate, least_strain, allowed_strain;
    float notable_strain; /* a contact with no more needs nothing */
    float borne_excess;   /* not a sum: what a heavier body's contact puts on this one */
} crm_stack;

typedef struct crm_island {
    uint32_t body_count, constraint_count, joint_count, wheel_count; /* joints and wheels are constraints too */
    uint32_t mechanism_count;
    uint32_t excess_counts[CRM_MAX_MULTIPLIER_LOG2]; /* the contacts that need a multiplier of 2, 4, 8 and 16 */
    float max_turn_squared;
    uint32_t multiplier_log2; /* until it is chosen, the least that its bodies had in the last step */
    bool is_kinematic, has_thin_bodies;
    uint32_t group;
} crm_island;

enum { CRM_NODE_RANGES = 8 }; /* the most workers that find stacks */

typedef struct crm_islands {
    const carom_allocator *allocator;
    const crm_vehicles *vehicles;
    const crm_colliders *colliders;
    bool has_kinematic_bodies;
    crm_indices island_of; /* by node; during union-find, each node's parent */
    CRM_ARRAY(crm_island) islands;
    CRM_ARRAY(crm_stack) stacks; /* by node */
    /* The constraints that join stacks, in a linked list for each range of nodes. A link is an index plus one, or 0. */
    uint32_t last_loose[CRM_NODE_RANGES];
    crm_indices loose; /* scratch: each constraint's link to the one before it; then those with an excess */
} crm_islands;

void crm_islands_free(crm_islands *islands);

/* Finds the step's islands. They start as the mechanisms, which persist, and the constraints and wheels join those and
 * the free bodies. The constraints past the first `contact_count` are swept pairs, which only connect bodies. Sets the
 * contacts' extra stiffness. */
bool crm_islands_build(crm_islands *islands, crm_scheduler *scheduler, const crm_bodies *bodies,
                       const crm_joints *joints, const crm_mechanisms *mechanisms, crm_constraints *constraints,
                       uint32_t contact_count);

/* The substep multiplier is 2 to this power. */
static inline uint32_t crm_multiplier_log2(uint32_t body_flags)
{
    return (body_flags & CRM_BODY_MULTIPLIER_LOG2) / CRM_BODY_MULTIPLIER_UNIT;
}

#endif
