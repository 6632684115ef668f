/* Finding when, within a substep, a pair touches. */
#ifndef CAROM_NARROWPHASE_SWEEP_SWEEP_H
#define CAROM_NARROWPHASE_SWEEP_SWEEP_H

#include "narrowphase/detect.h"

/* Two quads. Times run from the substep's start, and are infinite for never. */
typedef struct crm_sweep {
    float impact_time; /* when it needs an impulse of its own */
    float impact_speed;
    float settle_time;  /* when a pair with no contact first touches gently, and so needs the soft solver */
    float gentle_touch; /* given to the search: one of the three below */
    float last_apart, steps_back, steps_left, may_settle; /* of a search that has been set aside */
} crm_sweep;

#define CRM_TOUCH_IS_HELD 0.0f /* the pair has a contact already */
#define CRM_TOUCH_SETTLES 1.0f
#define CRM_TOUCH_STRIKES 2.0f /* the soft solver cannot take the pair during this step */

/* A body's state at the substep's end, if nothing strikes it before that. Four quads. */
typedef struct crm_body_end {
    carom_quat rotation;
    carom_vec3 shift; /* since the step began */
    float unused;
    carom_vec3 velocity;
    float acceleration;
    carom_vec3 spin;
    float spin_rate;
} crm_body_end;

typedef struct crm_span {
    carom_vec3 vector;
    float is_corner;
} crm_span;

/* A sphere on a plane that does not turn needs neither. */
enum { CRM_GUARD_NEEDS_TURNING = 1, CRM_GUARD_NEEDS_SHAPE = 2 };

/* The plane that last parted a swept pair: see guards.h. It starts with seven quads. */
typedef struct crm_sweep_guard {
    carom_vec3 normal; /* from a to b, in the world */
    float size;
    carom_vec3 plane_normal; /* in the axes of the owner's body if it turns, and otherwise the world's */
    float plane_distance;    /* from its centre of mass, with both radii and the gap that counts as touching */
    carom_vec3 apart;        /* from there to the rider's, at the step's start */
    float owner_turns;       /* 1 or 0 */
    carom_vec3 offset;       /* of the rider's core. It and the spans are in the axes of the rider's body */
    float max_extent;
    crm_span spans[3];        /* a triangle's corners; a box's half edges; or the axes of `shape` */
    const carom_shape *shape; /* NULL unless the rider is a hull, a frustum or a tapered capsule */
    float harmless_speed;     /* the pair's contact deals with any slower closing; 0 if it has none */
    uint32_t row_a, row_b;
    uint32_t movers[2];  /* a's and b's indices in the job's `ends`; 0 for a body that does not move */
    uint8_t owner;       /* 0 for a, 1 for b */
    uint8_t needs;       /* CRM_GUARD_NEEDS_ */
    bool is_last_impact; /* the one that is due; it has no bounce, so that the soft solver inherits no speed */
} crm_sweep_guard;

/* What an impact came to. Two quads. */
typedef struct crm_outcome {
    carom_vec3 point; /* from where a's centre of mass was at the step's start */
    float impulse;    /* along the normal */
    carom_vec3 normal;
    float speed;
} crm_outcome;

/* The swept pairs of one substep. Kernels take at most CRM_PAIR_CHUNK places in these arrays. */
typedef struct crm_sweep_job {
    const crm_scene *scene;
    const crm_step *step;
    float substep_start; /* s from the step's start */
    const uint32_t *pairs;
    crm_sweep *sweeps;
    crm_sweep_guard *guards;
    crm_outcome *outcomes;      /* of a place that has just been struck */
    const uint32_t *mover_rows; /* a mover is a moving body in some swept pair */
    crm_body_end *ends;         /* by mover */
} crm_sweep_job;

typedef void crm_sweep_kernel(const crm_sweep_job *job, const uint32_t *list, uint32_t count);

/* Lists the places that need a search, each plus one, and returns their count. Their `impact_time` is where that can
 * start. */
typedef uint32_t crm_screen_kernel(const crm_sweep_job *job, const uint32_t *list, uint32_t count, uint32_t *kept);

typedef struct crm_sweeper {
    crm_sweep_kernel *start_guards; /* of new places, which have their rows */
    crm_sweep_kernel *find_ends;    /* its list is of movers */
    crm_screen_kernel *screen;
    crm_sweep_kernel *search;
    crm_sweep_kernel *settle; /* fills each pair's new contact with its manifold at settle_time */
} crm_sweeper;

CRM_DECLARE_KERNELS(crm_sweeper)

#endif
