/* Mechanisms: the sets of dynamic bodies that joints connect, and the order in which each one's joints are solved.
 * They persist between steps, until a joint starts or stops acting or changes its rows.
 *
 * A static or kinematic body, or the world, is an anchor. It connects nothing, and each joint to one is a leaf. Leaves
 * are eliminated one by one: a joint folds its child into its parent, and its result is a new node that stands for
 * both. Peeling from all ends at once roots a tree at its middle, which gives the fewest stages.
 *
 * What is left when there are no more leaves is the core, in which every joint is on a loop or between loops. Its
 * joints are ordered breadth first, which keeps its matrix in a narrow band (Cuthill and McKee, 1969). If even that
 * band is too wide, as in a large net, the whole mechanism is iterated instead. Its bodies, which are in breadth-first
 * order too, are then cut into strips, such that a strip's joints reach no further than the next strip. */
#ifndef CAROM_ISLAND_MECHANISMS_H
#define CAROM_ISLAND_MECHANISMS_H

#include "body/joints.h"
#include "island/colouring.h"

/* A mechanism numbers its nodes from 0: first its bodies, then its anchors, and then its eliminated joints. */
typedef struct crm_mechanism_joint {
    uint32_t joint;
    uint32_t bodies[2]; /* the nodes of its bodies or anchors, a and b */
    uint32_t inputs[2]; /* the nodes that it reads: what its child and its parent stand for by then */
    /* Joints of one stage share no body. In the core it is a colour, and in an iterated mechanism a colour of its
     * strip. */
    uint32_t stage;
    uint32_t band_end; /* in the core: one past the last joint that shares a body with this or an earlier one */
    bool b_is_child;
} crm_mechanism_joint;

/* Where a strip ends. A joint is in the strip of its earlier body. */
typedef struct crm_mechanism_strip {
    uint32_t end_body, end_stage;
} crm_mechanism_strip;

typedef struct crm_mechanism {
    uint32_t first_body, body_count, anchor_count; /* in `bodies` */
    uint32_t first_joint, joint_count;             /* in `joints` */
    uint32_t tree_count;                           /* its first joints, which are eliminated; the rest are its core */
    uint32_t tree_stages, core_colours;
    uint32_t core_rows;
    uint32_t band_size;                /* the elements of the core's band below the diagonal */
    uint32_t first_strip, strip_count; /* in `strips` */
    /* Trees with the same joints in the same order are instances of one prototype: the first of them, as an index in
     * `all`. Any other mechanism is its own. */
    uint32_t prototype;
    bool is_iterated;
} crm_mechanism;

/* A body while its mechanism is being planned. */
typedef struct crm_peeled_body {
    uint32_t degree;     /* its joints that are not yet eliminated */
    uint32_t joints;     /* the XOR of their indices, which is the last one once the degree is 1 */
    uint32_t node;       /* that stands for it and for what has been folded into it */
    uint32_t next_stage; /* the first in which it is free */
    uint32_t last_joint; /* in the core's order, plus one */
    uint32_t visit;      /* the last breadth-first search that reached it */
} crm_peeled_body;

typedef struct crm_mechanisms {
    const carom_allocator *allocator;
    CRM_ARRAY(crm_mechanism) all;
    crm_indices bodies; /* slots */
    CRM_ARRAY(crm_mechanism_joint) joints;
    CRM_ARRAY(crm_mechanism_strip) strips;
    crm_indices index_of_body; /* by slot: its index in `bodies` plus one, or 0 if it is in no mechanism */
    crm_indices prototypes;    /* by a hash of their joints: the latest, plus one */
    /* Scratch. */
    crm_indices index_of_joint; /* by slot: its index in `unordered`; valid for the mechanism being planned */
    CRM_ARRAY(crm_mechanism_joint) unordered;
    CRM_ARRAY(crm_peeled_body) peeled;
    CRM_ARRAY(crm_colour_set) colour_sets;
    crm_indices queue;
} crm_mechanisms;

void crm_mechanisms_free(crm_mechanisms *mechanisms);

void crm_mechanisms_clear(crm_mechanisms *mechanisms);

/* Adds the mechanisms of the active joints from `first_active` on. If memory runs out, some may be missing. */
bool crm_mechanisms_add(crm_mechanisms *mechanisms, const crm_joints *joints, const crm_bodies *bodies,
                        uint32_t first_active);

/* The mechanism of the body in that slot, or NULL. */
const crm_mechanism *crm_mechanism_of(const crm_mechanisms *mechanisms, uint32_t slot);

static inline bool crm_is_in_mechanism(const crm_mechanisms *mechanisms, uint32_t slot)
{
    return slot < mechanisms->index_of_body.count && mechanisms->index_of_body.items[slot];
}

#endif
