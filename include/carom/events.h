/* Events from the last step, a body's current contacts, and callbacks for filtering pairs and editing contacts. */
#ifndef CAROM_EVENTS_H
#define CAROM_EVENTS_H

#include <carom/query.h>

CAROM_BEGIN_DECLS

/* One side of an event or a contact, as of the step or call that reported it. Its ids may have become stale since. An
 * end event or a list of visitors may refer to a collider that was already destroyed, alone or with its body. That side
 * then has the ids and both user data values from when the contact or overlap began. */
typedef struct carom_party {
    carom_body_id body;
    carom_collider_id collider;
    uint64_t body_data, collider_data; /* their user data */
} carom_party;

/* Later versions may add kinds, so ignore any that you do not recognise. */
typedef enum carom_event_kind CAROM_AS_INT {
    /* For two colliders, if either has CAROM_COLLIDER_CONTACT_EVENTS. Each begin event has one end event, in a later
     * step. */
    CAROM_EVENT_CONTACT_BEGAN,
    CAROM_EVENT_CONTACT_ENDED,
    /* The same for a sensor, which is `a`, and any collider that is not a sensor. */
    CAROM_EVENT_SENSOR_ENTERED,
    CAROM_EVENT_SENSOR_LEFT,
    /* For two colliders, if either has CAROM_COLLIDER_IMPACT_EVENTS. All their hits in one step make one event. */
    CAROM_EVENT_IMPACT,
    CAROM_EVENT_JOINT_BROKE, /* a and b are its bodies */
    /* For these three, `a` is the body. */
    CAROM_EVENT_BODY_SLEPT,
    CAROM_EVENT_BODY_WOKE,
    CAROM_EVENT_BODY_RAN_AWAY, /* exceeded CAROM_MAX_COORDINATE or CAROM_MAX_SPEED; now stopped and disabled */
} carom_event_kind;

/* Fields that a kind does not use are zero. */
typedef struct carom_event {
    carom_event_kind kind;
    uint32_t reserved;
    carom_party a, b;
    carom_joint_id joint; /* the joint that broke */
    uint64_t joint_data;  /* its user data */
    /* For impacts only. */
    carom_pos point;   /* m */
    carom_vec3 normal; /* unit, from a to b */
    float speed;       /* approach speed along the normal, m/s */
    float impulse;     /* along the normal, on b, N s */
    float time;        /* from the step's start, s; negative if it began at the very end of the previous step */
} carom_event;

/* An array that the world owns. It is valid until the world is next stepped, restored or destroyed. Other calls do not
 * affect it. */
typedef struct carom_events {
    const void *first;
    size_t stride; /* in bytes, since events may grow; read them with carom_event_at */
    size_t count;
} carom_events;

/* The order of events is the same on every CPU and thread count. */
CAROM_API carom_status carom_world_get_events(const carom_world *world, carom_events *events);

static inline const carom_event *carom_event_at(carom_events events, size_t index)
{
    return (const carom_event *)(const void *)((const char *)events.first + index * events.stride);
}

/* A contact that pushes on a body. Each triangle of a mesh is a separate contact. */
typedef struct carom_body_contact {
    carom_party own, other;
    carom_pos point;                       /* the centre of pressure, m */
    carom_vec3 normal;                     /* unit; the direction in which this body is pushed */
    float impulse;                         /* along the normal, N s, in the last step that the body was awake */
    uint32_t own_triangle, other_triangle; /* for a mesh; otherwise CAROM_NO_TRIANGLE */
} carom_body_contact;

/* Lists the contacts that carried a load in the last step, even if the body is asleep. Bounces are not listed: use
 * impact events. A collider that you have moved or changed since has no contacts until the next step. */
CAROM_API carom_status carom_body_get_contacts_sized(const carom_world *world, carom_body_id body,
                                                     carom_body_contact *contacts, size_t contact_size, size_t capacity,
                                                     size_t *count);
static inline carom_status carom_body_get_contacts(const carom_world *world, carom_body_id body,
                                                   carom_body_contact *contacts, size_t capacity, size_t *count)
{
    return carom_body_get_contacts_sized(world, body, contacts, sizeof *contacts, capacity, count);
}

/* Lists the colliders that are inside a sensor, according to the events so far, in unspecified order. It scans every
 * overlap and contact in the world that emits events. */
CAROM_API carom_status carom_collider_get_visitors(const carom_world *world, carom_collider_id sensor,
                                                   carom_party *visitors, size_t capacity, size_t *count);

/* Two colliders that may touch in this step, at least one of which has CAROM_COLLIDER_EDITS_CONTACTS. Each triangle of
 * a mesh is a separate contact. An edit lasts for one step. */
typedef struct carom_contact_edit {
    carom_party a, b;
    carom_vec3 normal; /* unit, from a to b, at the step's start */
    float gap;         /* separation along the normal, m; negative for penetration */
    /* You may change the fields below. A value that is out of range or NaN is ignored, and the mixed value is used. */
    float friction, restitution;
    bool is_vetoed; /* set it to let the two pass through each other */
    uint8_t reserved[7];
    /* These three only inform. */
    carom_pos point;                 /* on a's surface, m: the middle of the contact, or else the nearest point to b */
    uint32_t triangle_a, triangle_b; /* for a mesh; otherwise CAROM_NO_TRIANGLE */
    /* Set one, and that body does not feel the contact, as if its mass were infinite. Wheels ignore these. */
    bool a_is_immovable, b_is_immovable;
    uint8_t reserved_2[6];
} carom_contact_edit;

/* A pre-solve callback, which runs during a step. It may read the world; a call that would change it returns
 * CAROM_BUSY. For a deterministic replay, it must make the same edits again. */
typedef void carom_contact_editor(void *context, carom_contact_edit *contact);

/* Pass NULL to remove the editor. Snapshots do not store it. */
CAROM_API carom_status carom_world_set_contact_editor(carom_world *world, carom_contact_editor *editor, void *context);

/* Returns whether two colliders may collide, or one may sense the other. It runs during a step, on the stepping thread,
 * for two that come near and that their masks and joints allow. It may read the world, as an editor may. It may be
 * asked again at any time, or never, so when an answer changes call carom_collider_refilter. Queries and movers do not
 * use it. */
typedef bool carom_pair_filter(void *context, const carom_party *a, const carom_party *b);

/* Pass NULL to remove the filter. It applies to pairs that are found from now on. Snapshots do not store it. */
CAROM_API carom_status carom_world_set_pair_filter(carom_world *world, carom_pair_filter *filter, void *context);
/* Has the next step ask again about all the collider's pairs, and wakes the bodies around it. */
CAROM_API carom_status carom_collider_refilter(carom_world *world, carom_collider_id collider);

CAROM_END_DECLS

#endif
