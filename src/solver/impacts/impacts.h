/* The impact pass. In each substep it finds when the swept pairs touch, and resolves them at those times, in rounds.
 * A round strikes the pairs that are the earliest for both their bodies, and so fills lanes. */
#ifndef CAROM_SOLVER_IMPACTS_IMPACTS_H
#define CAROM_SOLVER_IMPACTS_IMPACTS_H

#include "island/sleep.h"
#include "solver/impacts/joint_impacts.h"
#include "solver/impacts/log.h"
#include "solver/solver.h"

/* What the pass knows of one moving body. */
typedef struct crm_impact_body {
    /* While a round is chosen: its first impact's place and time; the speed of the fastest at that moment; and how many
     * are struck. */
    uint32_t first;
    float first_time, top_speed;
    uint32_t chosen, cluster_index;
    bool is_pinched;       /* while a round is chosen: see pinches.h */
    bool is_taken;         /* by an impact through joints */
    uint32_t impacts;      /* how many rounds have struck it, in the substep of its last */
    float loss;            /* likewise: the sum of 1 - restitution over those rounds */
    uint32_t links_solved; /* likewise: by the impacts that went through its mechanism */
    bool is_crushed;       /* likewise: see pinches.h */
    bool is_pressed;       /* likewise: the soft solver takes one of its impacts */
    uint64_t last_round;   /* in which it was struck */
} crm_impact_body;

/* Bookkeeping for one swept pair. */
typedef struct crm_swept {
    uint32_t body_a, body_b; /* nodes */
    uint32_t unit_a, unit_b; /* while it is due: the same, but an impact through joints has each mechanism's first */
    bool is_jointed;         /* it is such an impact */
    float sensed_time;       /* when a sensor's pair touches, unless a body is struck before that */
    uint32_t impact_count, zero_impulse_count; /* in this substep; the latter seemed to close, but did not */
    float last_time;                           /* of its last impact, from the substep's start */
    bool is_sensor;
    bool has_collapsed;     /* in this substep its impacts have lost all their bounce, and neither body is kinematic */
    bool has_joined;        /* it is in this round only because of a pinch */
    bool has_had_last;      /* in this substep: see is_last_impact */
    bool has_landed;        /* it was struck with no bounce, and gets a contact when the rounds are over */
    bool is_due, is_queued; /* it is in `due`, or for a sensor in `sensing`; in `queue` */
} crm_swept;

/* All that is touched of a pair that is only near an impact. */
typedef struct crm_place_links {
    uint32_t next[2];          /* in the list of each body's places: see `first_places` */
    bool is_nearby, is_active; /* it is in `nearby`; in `active` */
    bool is_triangle;
} crm_place_links;

typedef struct crm_impacts {
    const carom_allocator *allocator;
    const crm_scene *scene;
    crm_broad_phase *broad;
    crm_narrow_phase *narrow;
    crm_sleep *sleep;
    crm_solver *solver;
    crm_impact_log log;
    const crm_sweeper *sweeper;
    const crm_impact_kernels *kernels;
    crm_joint_impacts through_joints;
    /* By place: a swept pair keeps its place through the step. */
    crm_indices pairs;
    CRM_ARRAY(crm_sweep) sweeps;
    CRM_ARRAY(crm_sweep_guard) guards;
    CRM_ARRAY(crm_swept) swept;
    CRM_ARRAY(crm_place_links) links;
    CRM_ARRAY(crm_outcome) outcomes;
    /* Lists of places. Each has room for all. */
    crm_indices queue;                 /* to be swept, or struck, or settled */
    crm_indices active;                /* have been queued or have collapsed in this substep */
    crm_indices nearby;                /* to be screened, since a body is on a new path */
    crm_indices searched;              /* those of them that their guards have not cleared */
    crm_indices due;                   /* have an impact ahead */
    crm_indices collapsed;             /* have `has_collapsed` */
    crm_indices sensing;               /* sensors' pairs that have a touch ahead */
    CRM_ARRAY(crm_impact_body) bodies; /* by node */
    /* By mover: a moving body in some swept pair. Mover 0 stands for all that do not move. */
    crm_indices mover_rows;
    CRM_ARRAY(crm_body_end) ends;
    crm_indices first_places; /* of lists, whose links are twice a place, plus the side, plus one */
    crm_indices mover_of;     /* by node; 0 for none */
    crm_indices redirected;   /* the movers whose ends are out of date. It has room for all */

    /* The memory of a round's crm_clusters. */
    CRM_ARRAY(crm_cluster_body) cluster_bodies;
    CRM_ARRAY(crm_cluster) clusters;
    crm_indices cluster_ends;
    CRM_ARRAY(crm_cache_line) cluster_lines;
    crm_indices solid_links;        /* the colliders of jointed bodies that can hit anything */
    uint32_t sorted_links;          /* how many of the mechanisms' bodies have been sorted for that list */
    CRM_ARRAY(uint64_t) queried_in; /* by awake collider: the round in which all its pairs last got places */
    crm_indices struck_colliders, their_pairs;
    crm_indices shaken_links; /* the colliders of the other links of the struck mechanisms */
    crm_indices settled;      /* the pairs that the last substep handed to the soft solver */
    uint64_t round;           /* counts on from step to step */
    uint64_t round_before_step, round_before_substep;
    uint32_t impact_count, deferred_count; /* in the step */
    bool has_crushed;                      /* some body, in this substep */
    bool is_blind;                         /* memory ran out as sleepers woke, so no more pairs can be taken in */
    bool lacked_memory;                    /* so some pair may have been missed */
} crm_impacts;

void crm_impacts_free(crm_impacts *impacts);

/* Starts a step with these pairs swept. */
void crm_impacts_begin(crm_impacts *impacts, const crm_step *step, const crm_indices *pairs);

/* Resolves one substep's impacts, and fills `settled`. */
void crm_impacts_resolve(crm_impacts *impacts, const crm_step *step, float substep_start);

void crm_impacts_end(crm_impacts *impacts, const crm_step *step);

#endif
