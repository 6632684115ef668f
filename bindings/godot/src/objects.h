/* The server's objects.
 *
 * An object holds its settings as Godot gave them. A change only marks it. Before the next step, query or push it is
 * *committed*: whatever differs in Carom's world is made to match. So a node that sets many properties costs one
 * creation, and a world that has been rolled back is brought up to date in the same way. */
#ifndef CAROM_GODOT_OBJECTS_H
#define CAROM_GODOT_OBJECTS_H

#include "list.h"
#include "transform.h"

typedef struct space space;
typedef struct object object;
typedef struct attachment attachment;
typedef LIST(gd_rid) rid_list;
typedef LIST(uint64_t) bit_list;

typedef enum rid_kind { FREED, SHAPE, SPACE, AREA, BODY, JOINT, SOFT_BODY } rid_kind;

typedef struct shape {
    gd_rid rid;
    gd_ShapeType type;
    gd_variant data;
    float margin, solver_bias; /* only stored */
    attachment *first_user;
    /* The rest is made from the data when it is first needed. */
    bool is_built, slides_on_slope, hits_backs;
    carom_shape *built;  /* NULL if the data is empty or invalid */
    gd_transform offset; /* of Carom's shape within Godot's */
    float ray_length;
    const carom_vec3 *faces; /* of a concave shape */
    gd_variant faces_owner;
} shape;

/* One of an object's shapes. */
struct attachment {
    shape *shape;
    object *owner;
    attachment *previous_user, *next_user;
    gd_transform transform;
    bool is_disabled;
    carom_shape *built; /* with the scale below */
    carom_vec3 scale;
    carom_pose pose; /* within the body */
};

/* A point where one of a body's shapes touches another body. */
typedef struct touch {
    gd_rid other;
    uint64_t other_instance;
    int32_t own_shape, other_shape;
    carom_vec3 point, normal; /* on the other body, and out of it */
    float distance, impulse;
    carom_vec3 own_velocity, other_velocity; /* at the point, before the step */
    uint32_t order;                          /* for sorting */
} touch;
typedef LIST(touch) touch_list;

typedef struct velocity {
    carom_vec3 linear, angular;
} velocity;

typedef struct area_settings {
    float values[gd_AreaParameter_count];
    carom_vec3 vectors[gd_AreaParameter_count];
    gd_variant monitors[2]; /* of bodies, and of areas */
    uint32_t epochs[2];     /* how often each monitor has started afresh */
    space *default_of;      /* NULL, unless it holds a space's own gravity and damping */
} area_settings;

/* A body or an area. What each step reads comes first. */
struct object {
    gd_rid rid;
    space *space;
    carom_body_id id;       /* zero until it is committed */
    gd_transform transform; /* with the scale */
    carom_vec3 scale;
    velocity velocity, incoming; /* now, and before the last step */
    velocity surface;            /* of a static or kinematic body, which carries others without moving */
    gd_BodyMode mode;
    uint32_t locks;
    int32_t max_contacts;
    bool is_changed, is_asleep, omits_forces, can_sleep;
    bool is_weightless;
    float slow_time; /* s */
    bool is_driven;  /* by a steady force, which it needs in the step that wakes it */
    carom_vec3 constant_force, constant_torque;
    float values[BODY_PARAM_MAX];
    float gravity_scale, linear_damping, angular_damping; /* as Carom last got them */
    struct {
        carom_vec3 centre, inverse_moments;
        gd_basis axes;
    } inertia;
    gd_variant direct_state, on_sync, on_integrate, integrate_argument;

    gd_transform target; /* where a kinematic body is to be after the next step */
    uint64_t instance;
    uint64_t changed_at, moved_at; /* by a script, on the space's clock */
    gd_rid tracked_in;             /* see frames.h */
    uint32_t layer, mask, user_flags;
    size_t index_in_space;
    float priority, depth_threshold;
    bool is_pickable, is_monitorable, wants_ccd, has_given_centre, is_mass_changed, has_ray;
    carom_vec3 given_centre, given_moments;
    carom_mass_def mass;
    LIST(attachment *) shapes;
    rid_list exceptions, joints;
    touch_list contacts;
    area_settings *area; /* NULL for a body */
};

typedef struct joint {
    gd_rid rid;
    gd_JointType type;
    object *bodies[2]; /* the second may be NULL, for the world */
    gd_transform frames[2];
    float values[3][G6DOF_JOINT_MAX]; /* by axis; the other types use the first row */
    bool flags[3][G6DOF_JOINT_FLAG_MAX];
    int32_t priority; /* only stored */
    bool disables_collisions;
    gd_rid changed_in; /* the space that is to commit it */
    carom_joint_id id;
} joint;

/* A shape of an area, and one of a body or another area that is inside it. */
typedef struct overlap {
    uint32_t area_slot, other_slot;
    int32_t area_shape, other_shape;
    gd_rid area, other;
    uint64_t other_instance;
    bool is_area;
    uint32_t epoch; /* the monitor's */
} overlap;
typedef LIST(overlap) overlap_list;

/* An area that sets a body's gravity or damping. */
typedef struct influence {
    uint32_t body_slot, area_slot;
    float priority;
    gd_rid body, area;
} influence;

typedef struct environment {
    carom_vec3 gravity;
    float linear_damping, angular_damping;
    bool is_uniform; /* the gravity is the world's, times the body's scale */
} environment;

/* One of 64 bits for a body, and those of the bodies that it excepts. It clears most pairs without reading either. */
typedef struct exception_bits {
    uint64_t own, excepted;
} exception_bits;

struct space {
    gd_rid rid;
    carom_world *world;
    object *default_area;
    void *direct_state;
    bool is_active, is_restoring;
    uint64_t clock; /* counts the frames saved */
    float step;
    float values[gd_SpaceParameter_count]; /* only stored */
    int32_t max_debug_contacts;
    LIST(object *) members[2];           /* bodies, and areas */
    LIST(object *) slots;                /* by the slot of Carom's body */
    LIST(exception_bits) exception_bits; /* likewise */
    /* A bit for each slot that the next step must prepare, and that it must read afterwards. The second set includes
     * the first, and all awake bodies. */
    bit_list due, watched;
    rid_list changed_objects, changed_joints, unsynced, tracked;
    overlap_list overlaps, reported; /* as last found, and as the monitors know them; both are sorted */
    LIST(influence) influences;
    LIST(struct frame) frames;
    /* Scratch. */
    LIST(carom_hit) hits;
    LIST(carom_body_contact) loads;
    LIST(object *) reporters;
    touch_list touches;
};

#endif
