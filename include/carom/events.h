/* What happened in the last step, and a say in what happens next. */
#ifndef CAROM_EVENTS_H
#define CAROM_EVENTS_H

#include <carom/query.h>

CAROM_BEGIN_DECLS

/* One side of an event or a contact, as it was in the step or call that told of it. Its ids may be stale by now.
 * In an end event or a list of visitors, a side whose collider was already destroyed, alone or with its body, has the
 * ids and both user data that it had when the contact or overlap began. */
typedef struct carom_party {
    carom_body_id body;
    carom_collider_id collider;
    uint64_t body_data, collider_data; /* their user data */
} carom_party;

/* A later version may add kinds, so pass over those that you do not know. */
typedef enum carom_event_kind CAROM_AS_INT {
    /* Two colliders, either of which has CAROM_COLLIDER_CONTACT_EVENTS. Each beginning has one end, in a later step. */
    CAROM_EVENT_CONTACT_BEGAN,
    CAROM_EVENT_CONTACT_ENDED,
    /* Likewise for a sensor, which is `a`, and any collider that is not one. */
    CAROM_EVENT_SENSOR_ENTERED,
    CAROM_EVENT_SENSOR_LEFT,
    /* Either collider has CAROM_COLLIDER_IMPACT_EVENTS. All that they do to each other in a step is one impact. */
    CAROM_EVENT_IMPACT,
    CAROM_EVENT_JOINT_BROKE, /* a and b are its bodies */
    /* These three name a body in `a`. */
    CAROM_EVENT_BODY_SLEPT,
    CAROM_EVENT_BODY_WOKE,
    CAROM_EVENT_BODY_RAN_AWAY, /* past CAROM_MAX_COORDINATE or CAROM_MAX_SPEED; it is now stopped and disabled */
} carom_event_kind;

/* Fields that a kind does not use are zero. */
typedef struct carom_event {
    carom_event_kind kind;
    uint32_t reserved;
    carom_party a, b;
    carom_joint_id joint; /* that broke */
    uint64_t joint_data;  /* its user data */
    /* Of an impact. */
    carom_pos point;
    carom_vec3 normal; /* unit, from a to b */
    float speed;       /* at which they closed along it, m/s */
    float impulse;     /* along it, on b, N s */
    float time;        /* from the step's start, s; negative if it began at the very end of the step before */
} carom_event;

/* The world's own array, which lasts until its next step, restore or destruction. Other calls leave it alone. */
typedef struct carom_events {
    const void *first;
    size_t stride; /* in bytes, since events may grow; read them with carom_event_at */
    size_t count;
} carom_events;

/* Their order is the same on every CPU and thread count. */
CAROM_API carom_status carom_world_get_events(const carom_world *world, carom_events *events);

static inline const carom_event *carom_event_at(carom_events events, size_t index)
{
    return (const carom_event *)(const void *)((const char *)events.first + index * events.stride);
}

/* Where something presses on a body. Each triangle of a mesh is a contact of its own. */
typedef struct carom_body_contact {
    carom_party own, other;
    carom_pos point;                       /* the centre of pressure */
    carom_vec3 normal;                     /* unit, towards the body: the way that it is pushed */
    float impulse;                         /* along it, in the last step, N s; for a sleeper, in its last step awake */
    uint32_t own_triangle, other_triangle; /* of a mesh; otherwise CAROM_NO_TRIANGLE */
} carom_body_contact;

/* Lists the contacts that bore a load in the last step, whether the body sleeps or not. A bounce is none; it is an
 * event. Colliders that have been moved or changed since have none until the next step. */
CAROM_API carom_status carom_body_get_contacts_sized(const carom_world *world, carom_body_id body,
                                                     carom_body_contact *contacts, size_t contact_size, size_t capacity,
                                                     size_t *count);
static inline carom_status carom_body_get_contacts(const carom_world *world, carom_body_id body,
                                                   carom_body_contact *contacts, size_t capacity, size_t *count)
{
    return carom_body_get_contacts_sized(world, body, contacts, sizeof *contacts, capacity, count);
}

/* Lists what has entered a sensor and not left, as the events have told it, in no stated order. It looks through every
 * overlap and contact of the world that sends events. */
CAROM_API carom_status carom_collider_get_visitors(const carom_world *world, carom_collider_id sensor,
                                                   carom_party *visitors, size_t capacity, size_t *count);

/* Two colliders that may touch in this step, of which either has CAROM_COLLIDER_EDITS_CONTACTS. Each triangle of a mesh
 * is a contact of its own. The edit lasts for one step. */
typedef struct carom_contact_edit {
    carom_party a, b;
    carom_vec3 normal; /* unit, from a to b, at the step's start */
    float gap;         /* along it, m; negative for an overlap */
    /* These may be changed. Values out of range, and NaN, leave the mixed ones in place. */
    float friction, restitution;
    bool is_vetoed; /* the two pass through each other */
    uint8_t reserved[7];
} carom_contact_edit;

/* Runs during a step. It may read the world; a call that would change it gets CAROM_BUSY. For a run to repeat, it must
 * give the same answers again. */
typedef void carom_contact_editor(void *context, carom_contact_edit *contact);

/* NULL takes the editor away. A snapshot does not hold it. */
CAROM_API carom_status carom_world_set_contact_editor(carom_world *world, carom_contact_editor *editor, void *context);

CAROM_END_DECLS

#endif
