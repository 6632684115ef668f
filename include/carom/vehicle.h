/* Vehicles: a dynamic body, the chassis, on sprung wheels, with steering, brakes and a drivetrain. docs/vehicles.md
 * gives the model. */
#ifndef CAROM_VEHICLE_H
#define CAROM_VEHICLE_H

#include <carom/body.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_WHEELS 256 /* on one vehicle */
#define CAROM_MAX_GEARS 12   /* forwards */
#define CAROM_TORQUE_POINTS 8

typedef struct carom_vehicle_id {
    uint64_t bits;
} carom_vehicle_id;

/* A tyre's friction in one direction, against its slip: the sliding speed over the rolling speed. It rises in a line
 * from zero to the peak, falls in another, and then stays level. The ground's friction multiplies it. */
typedef struct carom_slip_curve {
    float peak_friction;    /* default 1.8, which is 1.08 on the default material */
    float peak_slip;        /* default 0.1 */
    float sliding_friction; /* at most the peak; default 1.5 */
    float sliding_slip;     /* above the peak's; default 0.6 */
} carom_slip_curve;

/* Wheels 0 and 1 are the left and right of an axle, and so are 2 and 3, and so on. The defaults suit a car. */
typedef struct carom_wheel_def {
    uint32_t size;
    carom_vec3 position; /* of its centre at the top of its travel, in the chassis's frame, m */
    float radius;        /* m; default 0.33 */
    float width;         /* at most twice the radius, m; the tread is a half circle across it; default 0.2 */
    float inertia;       /* about its axle, kg m^2; default 1.2 */
    float travel;        /* of the suspension, m; default 0.25 */
    float preload;       /* how far the spring is compressed at full droop, m; default 0 */
    /* The spring and damper are such that an equal share of the chassis's mass would bounce like this. */
    float frequency;          /* Hz; default 1.5 */
    float damping_ratio;      /* default 0.5 */
    float anti_roll;          /* the stiffness of the axle's bar, over the spring's; the two wheels' are averaged */
    float rolling_resistance; /* a fraction of the load; default 0.015 */
    carom_slip_curve along, across;
    float brake_torque;     /* N m; default 1500 */
    float handbrake_torque; /* N m */
    float steering;         /* 0 for a fixed wheel, and 1 for one that points as the turn's geometry asks */
    float drive_share;      /* the weight of its part of the engine's torque; 0 if it is not driven */
    /* A limited-slip differential holds it to the mean speed of the driven wheels, with up to this fraction of its
     * drive torque, plus this torque in N m. With both at 0, the differential is open. */
    float limited_slip, locking_torque;
} carom_wheel_def;

CAROM_DEFINE_DEFAULT(carom_wheel_def)

/* The wheels of a car that faces along z, with y up: front left, front right, rear left and rear right. They hang from
 * the height y, in m. All are driven, the front ones steer, and the rear ones have the handbrake. */
static inline void carom_car_wheels(float track, float wheelbase, float y, carom_wheel_def wheels[4])
{
    for (int i = 0; i < 4; i++) {
        carom_wheel_def *const wheel = &wheels[i];
        const bool is_front = i < 2;
        *wheel = carom_wheel_def_default();
        wheel->position.x = (i % 2 ? -0.5f : 0.5f) * track;
        wheel->position.y = y;
        wheel->position.z = (is_front ? 0.5f : -0.5f) * wheelbase;
        wheel->anti_roll = 0.5f;
        wheel->steering = is_front ? 1.0f : 0.0f;
        wheel->drive_share = 1;
        wheel->limited_slip = 0.3f;
        /* Stiffer rear tyres with more grip, and weaker rear brakes, keep it from spinning. */
        wheel->across.peak_friction = is_front ? 1.7f : 2.1f;
        wheel->across.sliding_friction = is_front ? 1.5f : 1.9f;
        wheel->across.peak_slip = is_front ? 0.14f : 0.07f;
        wheel->brake_torque = is_front ? 1700.0f : 600.0f;
        wheel->handbrake_torque = is_front ? 0.0f : 4000.0f;
    }
}

typedef enum carom_vehicle_kind {
    CAROM_WHEELED_VEHICLE,
    /* The even wheels turn as one, in the left track, and the odd ones in the right. They must have one radius. */
    CAROM_TRACKED_VEHICLE,
    CAROM_LEANING_VEHICLE /* a two-wheeler, whose rider keeps it balanced */
} carom_vehicle_kind;

typedef struct carom_engine_def {
    float max_torque;            /* N m; default 300 */
    float idle_speed, max_speed; /* rad/s; defaults 90 and 680 */
    float inertia;               /* kg m^2; default 0.25 */
    float drag_torque;           /* at max speed with the throttle closed, N m; default 60 */
    /* Fractions of max_torque, at evenly spaced speeds from 0 to max_speed. */
    float torque_curve[CAROM_TORQUE_POINTS];
} carom_engine_def;

typedef struct carom_gearbox_def {
    uint32_t gear_count;           /* default 5 */
    float ratios[CAROM_MAX_GEARS]; /* the engine's speed over the output's, from first gear on */
    float reverse_ratio;           /* positive */
    float final_drive;             /* multiplies every ratio; default 3.7 */
    float clutch_torque;           /* the most that the clutch carries, N m; default 600 */
    /* An automatic shifts at these fractions of the engine's max speed. Defaults 0.85 and 0.4. */
    float shift_up, shift_down;
    float shift_time;   /* for which an automatic then has no drive, s; default 0.2 */
    uint32_t is_manual; /* 1 if the input chooses the gear */
} carom_gearbox_def;

typedef struct carom_vehicle_def {
    uint32_t size;
    carom_vehicle_kind kind;
    carom_body_id chassis;
    /* Wheels run on what the chassis's first solid collider would hit, if its category is in this mask. Default all. */
    uint64_t mask;
    uint64_t user_data;
    carom_vec3 forward, up; /* perpendicular unit vectors in the chassis's frame; defaults z and y */
    float max_steer_angle;  /* of a wheel midway between the furthest steered ones, rad; default 0.6 */
    float ackermann;        /* 1, the default, aims each wheel about the turn's centre; 0 keeps an axle's parallel */
    carom_engine_def engine;
    carom_gearbox_def gearbox;
    /* Full steering runs each track this much faster or slower than their mean, m/s, with up to this torque, N m.
     * Defaults 2 and 1e5. */
    float track_steer_speed, track_steer_torque;
    /* The rider steers no more than this lean can balance, rad, and balances with up to this torque, N m. Defaults 0.7
     * and 5000. */
    float max_lean, balance_torque;
    uint32_t reserved;
} carom_vehicle_def;

CAROM_DEFINE_DEFAULT(carom_vehicle_def)

/* The driver's controls. They hold until they are set again. */
typedef struct carom_vehicle_input {
    uint32_t size;
    /* From -1 to 1. An automatic reverses if it is negative, and first brakes if the vehicle rolls the other way. A
     * manual gearbox ignores the sign. */
    float throttle;
    float steer;            /* from -1, left, to 1, right */
    float brake, handbrake; /* from 0 to 1 */
    float clutch;           /* the pedal, from 0 to 1, which frees the engine */
    int32_t gear;           /* of a manual gearbox: -1 is reverse, and 0 neutral */
} carom_vehicle_input;

CAROM_DEFINE_DEFAULT(carom_vehicle_input)

typedef struct carom_vehicle_state {
    float speed;        /* forwards over the ground that it last touched, m/s */
    float engine_speed; /* rad/s */
    int32_t gear;
    uint32_t wheel_count;
} carom_vehicle_state;

/* Forces and slips are those at the end of the last step. */
typedef struct carom_wheel_state {
    carom_pos position;  /* of its centre, m */
    carom_quat rotation; /* the chassis's, and then its steering and its spin */
    /* What it presses on. If nothing, these are zero. */
    carom_collider_id collider;
    carom_pos point;
    carom_vec3 normal;               /* out of the ground */
    float load;                      /* along the normal, N */
    float force_along, force_across; /* on the tyre, forwards and to the left, N */
    /* The tread's sliding speed, forwards and to the left, over the rolling speed or 1 m/s if that is more. A locked
     * wheel has 1 along. The slip across is the tangent of the slip angle. */
    float slip_along, slip_across;
    float suspension_length; /* from the top of its travel, m */
    float spin;              /* rad/s, positive forwards */
    uint32_t triangle;       /* of a mesh or height field, or CAROM_NO_TRIANGLE */
    uint32_t reserved;
} carom_wheel_state;

/* A body is the chassis of at most one vehicle, which is destroyed with it. The vehicle does nothing while the body is
 * not dynamic. The wheels start at the chassis's speed. `vehicle` may be NULL here. */
CAROM_API carom_status carom_vehicle_create(carom_world *world, const carom_vehicle_def *def,
                                            const carom_wheel_def *wheels, size_t wheel_count,
                                            carom_vehicle_id *vehicle);
/* Leaves the chassis. */
CAROM_API carom_status carom_vehicle_destroy(carom_world *world, carom_vehicle_id vehicle);
/* Lists them in slot order. */
CAROM_API carom_status carom_world_get_vehicles(const carom_world *world, carom_vehicle_id *vehicles, size_t capacity,
                                                size_t *count);

/* Each of these wakes the vehicle if it changes anything. */
CAROM_API carom_status carom_vehicle_set_input(carom_world *world, carom_vehicle_id vehicle,
                                               const carom_vehicle_input *input);
/* A drive torque and a brake torque for one wheel, in N m, on top of the drivetrain's and the pedals'. They hold until
 * they are set again. */
CAROM_API carom_status carom_vehicle_set_wheel_torque(carom_world *world, carom_vehicle_id vehicle, uint32_t wheel,
                                                      float drive, float brake);
/* For a respawn, after you have moved the chassis and set its velocity. The wheels then roll at its forward speed, and
 * the engine idles. The settings, the input and the gear stay. */
CAROM_API carom_status carom_vehicle_reset(carom_world *world, carom_vehicle_id vehicle);
/* The chassis and the kind cannot change. */
CAROM_API carom_status carom_vehicle_set_def(carom_world *world, carom_vehicle_id vehicle,
                                             const carom_vehicle_def *def);
CAROM_API carom_status carom_vehicle_set_wheel_def(carom_world *world, carom_vehicle_id vehicle, uint32_t wheel,
                                                   const carom_wheel_def *def);

CAROM_API carom_status carom_vehicle_get_def_sized(const carom_world *world, carom_vehicle_id vehicle,
                                                   carom_vehicle_def *def, size_t size);
static inline carom_status carom_vehicle_get_def(const carom_world *world, carom_vehicle_id vehicle,
                                                 carom_vehicle_def *def)
{
    return carom_vehicle_get_def_sized(world, vehicle, def, sizeof *def);
}

CAROM_API carom_status carom_vehicle_get_input_sized(const carom_world *world, carom_vehicle_id vehicle,
                                                     carom_vehicle_input *input, size_t size);
static inline carom_status carom_vehicle_get_input(const carom_world *world, carom_vehicle_id vehicle,
                                                   carom_vehicle_input *input)
{
    return carom_vehicle_get_input_sized(world, vehicle, input, sizeof *input);
}

CAROM_API carom_status carom_vehicle_get_state_sized(const carom_world *world, carom_vehicle_id vehicle,
                                                     carom_vehicle_state *state, size_t size);
static inline carom_status carom_vehicle_get_state(const carom_world *world, carom_vehicle_id vehicle,
                                                   carom_vehicle_state *state)
{
    return carom_vehicle_get_state_sized(world, vehicle, state, sizeof *state);
}

CAROM_API carom_status carom_vehicle_get_wheel_def_sized(const carom_world *world, carom_vehicle_id vehicle,
                                                         uint32_t wheel, carom_wheel_def *def, size_t size);
static inline carom_status carom_vehicle_get_wheel_def(const carom_world *world, carom_vehicle_id vehicle,
                                                       uint32_t wheel, carom_wheel_def *def)
{
    return carom_vehicle_get_wheel_def_sized(world, vehicle, wheel, def, sizeof *def);
}

CAROM_API carom_status carom_vehicle_get_wheel_state_sized(const carom_world *world, carom_vehicle_id vehicle,
                                                           uint32_t wheel, carom_wheel_state *state, size_t size);
static inline carom_status carom_vehicle_get_wheel_state(const carom_world *world, carom_vehicle_id vehicle,
                                                         uint32_t wheel, carom_wheel_state *state)
{
    return carom_vehicle_get_wheel_state_sized(world, vehicle, wheel, state, sizeof *state);
}

CAROM_END_DECLS

#endif
