/* A bundle of vehicles, one per lane. Impulses are those of one substep, and torques are kept as such impulses. */
#ifndef CAROM_SOLVER_VEHICLES_BUNDLE_H
#define CAROM_SOLVER_VEHICLES_BUNDLE_H

#include "body/wide_body.h"
#include "solver/vehicles/plan.h"

enum { NORMAL, ALONG, ACROSS, WHEEL_ROWS };

/* A Jacobian row at a wheel's contact point. An impulse acts on the chassis, and its opposite on the ground. */
typedef struct wheel_row {
    wide_vec3 direction;
    wide_vec3 moment, turn;               /* of the chassis: arm x direction, and I^-1 times that */
    wide_vec3 ground_moment, ground_turn; /* zero unless the ground is dynamic */
    wide bias;                            /* the part of the speed that no impulse changes, m/s */
    wide inverse_mass;                    /* J M^-1 J^T */
    wide impulse;
} wheel_row;

/* What spins: a wheel, or a track with all its wheels. */
typedef struct shaft {
    wide spin, angle; /* the angle is since the step began */
    wide inverse_inertia;
    wide drive;            /* the user's impulse */
    wide max_brake, brake; /* without rolling resistance; with it */
    wide share;            /* of the engine's torque */
    wide lock_fraction, max_lock, lock_spin, lock_inertia, lock;
    wide rolling; /* the impulse of its wheels' rolling resistance */
} shaft;

typedef struct tyre_curve {
    wide peak, peak_slip, drop, drop_rate; /* friction falls by up to `drop`, at this rate a unit of slip */
    wide slip;
} tyre_curve;

typedef struct wheel_lanes {
    wheel_row rows[WHEEL_ROWS];
    shaft shaft;
    tyre_curve curves[2];
    wide_vec3 ground_inverse_mass;
    wide radius, rolling_arm;
    wide travel, preload, stiffness, damping, bar_stiffness, stop_stiffness;
    wide cosine, secant;       /* of the angle between the normal and the suspension */
    wide first_length, length; /* at the step's start, and now */
    wide_mask has_ground;
    wide_index slots, ground_rows;
    uint32_t dynamic_bits; /* of the ground */
} wheel_lanes;

typedef struct drivetrain {
    wide ratio, max_clutch, throttle, max_drive, max_drag;
    wide idle_speed, max_speed, inertia, inverse_inertia;
    wide clutch_inertia;  /* effective, at the engine */
    wide mean_compliance; /* how an impulse that the shafts share changes their mean spin */
    wide speed, drive, clutch;
} drivetrain;

typedef struct vehicle_bundle {
    drivetrain engine;
    wide_vec3 inverse_mass;
    wide_vec3 lean_axis, lean_turn;
    wide lean_rate, lean_inertia, max_balance, balance;
    wide bearing_load; /* the least that rolling resistance acts on */
    wide_index rows;
    uint32_t wheel_count, shaft_count; /* wheel i is on shaft i % shaft_count */
    wheel_lanes wheels[];
} vehicle_bundle;

void WIDE_NAME(crm_prepare_vehicles)(const crm_vehicle_batch *batch);
void WIDE_NAME(crm_store_vehicles)(const crm_vehicle_batch *batch);

/* The columns' rows for the chassis, and for a wheel's ground. The latter is zero unless it is dynamic. */
void WIDE_NAME(crm_read_motions)(const crm_motion *column, const wide_index *rows, wide_motion *motion);
void WIDE_NAME(crm_write_motions)(crm_motion *column, const wide_index *rows, uint32_t lane_bits,
                                  const wide_motion *motion);
/* Applies an impulse along one of a wheel's rows. `ground` is used only if some lane's is dynamic. */
void WIDE_NAME(crm_push_wheel)(const vehicle_bundle *bundle, const wheel_lanes *wheel, const wheel_row *row,
                               wide impulse, wide_motion *chassis, wide_motion *ground);

#endif
