/* Contact reports. A query finds the points where a body touches others, and the step gives their impulses. */
#include "server.h"

/* Bodies this near are in contact, m. */
static const float CONTACT_MARGIN = 0.005f;

/* Shares an impulse among the points of its face. A bounce has none left, and so adds its own. */
static void add_impulse(object *o, const carom_party *own, const carom_party *other, carom_pos point, carom_vec3 normal,
                        float impulse, bool is_impact)
{
    touch_list *const list = &o->contacts;
    if (!carom_body_exists(o->space->world, other->body)) return;
    touches_add(
        list, o->space, shape_index_of(own->collider_data),
        &(carom_hit){.body = other->body, .collider_data = other->collider_data, .point = point, .normal = normal});
    const touch added = list->items[list->count - 1];
    size_t count = 0;
    for (size_t i = 0; i + 1 < list->count; i++) count += touches_share_face(&list->items[i], &added);
    list->count -= count > 0;
    const float share = impulse / (float)(count ? count : 1);
    for (touch *at = list->items; at < list->items + list->count; at++)
        if (touches_share_face(at, &added)) /* a landing is both a load and an impact */
            at->impulse = is_impact ? fmaxf(at->impulse, share) : at->impulse + share;
}

static void gather(object *o)
{
    const carom_world *const world = o->space->world;
    carom_query_filter filter = filter_for_body(o);
    filter.mask = mask_of(o);
    filter.motions = is_dynamic(o) ? CAROM_QUERY_ANY_MOTION : CAROM_QUERY_DYNAMIC;
    o->contacts.count = 0;
    touches_collide(&o->contacts, o, pose_of(o->transform, NULL), CONTACT_MARGIN, &filter);
    touches_sort(&o->contacts);
    space *const s = o->space;
    while (!carom_body_get_contacts(world, o->id, s->loads.items, s->loads.capacity, &s->loads.count) &&
           s->loads.count > s->loads.capacity)
        RESERVE(s->loads, s->loads.count);
    for (const carom_body_contact *at = s->loads.items; at < s->loads.items + s->loads.count; at++)
        add_impulse(o, &at->own, &at->other, at->point, at->normal, at->impulse, false);
}

static void add_impact(const space *s, const carom_event *event, const carom_party *own, const carom_party *other,
                       float sign)
{
    object *const o = carom_body_exists(s->world, own->body) ? object_of(s, own->body) : NULL;
    if (o && o->max_contacts > 0)
        add_impulse(o, own, other, event->point, scaled(event->normal, sign), event->impulse, true);
}

static void add_velocities(object *o)
{
    for (touch *at = o->contacts.items; at < o->contacts.items + o->contacts.count; at++) {
        object *const other = rid_get(at->other, BODY);
        at->own_velocity = body_velocity_at(o, o->incoming, sub(at->point, o->transform.origin));
        at->other_velocity = body_velocity_at(other, other->incoming, sub(at->point, other->transform.origin));
    }
}

void contacts_gather(space *s)
{
    for (size_t i = 0; i < s->reporters.count; i++) gather(s->reporters.items[i]);
    carom_events events = {0};
    if (s->reporters.count) carom_world_get_events(s->world, &events);
    for (size_t i = 0; i < events.count; i++) {
        const carom_event *const event = carom_event_at(events, i);
        if (event->kind != CAROM_EVENT_IMPACT) continue;
        add_impact(s, event, &event->a, &event->b, -1);
        add_impact(s, event, &event->b, &event->a, 1);
    }
    for (size_t i = 0; i < s->reporters.count; i++) add_velocities(s->reporters.items[i]);
    s->reporters.count = 0;
}

int32_t body_get_contact_count(object *o)
{
    const size_t most = o->max_contacts > 0 ? (size_t)o->max_contacts : 0;
    return (int32_t)(o->contacts.count < most ? o->contacts.count : most);
}

static const touch *contact_at(object *o, int32_t index)
{
    static const touch none;
    if (index >= 0 && index < body_get_contact_count(o)) return &o->contacts.items[index];
    GD_ERROR("There is no contact %d: the body has %d.", index, body_get_contact_count(o));
    return &none;
}

/* Godot calls the body's own side local, but gives it in world space. */
carom_vec3 body_get_contact_local_position(object *o, int32_t i)
{
    const touch *const at = contact_at(o, i);
    return add(at->point, scaled(at->normal, at->distance));
}

carom_vec3 body_get_contact_impulse(object *o, int32_t i)
{
    const touch *const at = contact_at(o, i);
    return scaled(at->normal, at->impulse);
}

carom_vec3 body_get_contact_local_normal(object *o, int32_t i) { return contact_at(o, i)->normal; }
int32_t body_get_contact_local_shape(object *o, int32_t i) { return contact_at(o, i)->own_shape; }
carom_vec3 body_get_contact_local_velocity_at_position(object *o, int32_t i) { return contact_at(o, i)->own_velocity; }
gd_rid body_get_contact_collider(object *o, int32_t i) { return contact_at(o, i)->other; }
carom_vec3 body_get_contact_collider_position(object *o, int32_t i) { return contact_at(o, i)->point; }
uint64_t body_get_contact_collider_id(object *o, int32_t i) { return contact_at(o, i)->other_instance; }
int32_t body_get_contact_collider_shape(object *o, int32_t i) { return contact_at(o, i)->other_shape; }
carom_vec3 body_get_contact_collider_velocity_at_position(object *o, int32_t i)
{
    return contact_at(o, i)->other_velocity;
}

void *body_get_contact_collider_object(object *o, int32_t i)
{
    return gd.object_get_instance_from_id(contact_at(o, i)->other_instance);
}

/* For "Visible Collision Shapes". The points are added to the array, if there is one. */
static int32_t list_debug_contacts(space *s, gd_variant *array)
{
    enum { MAX_PER_BODY = 16 };
    int32_t total = 0;
    size_t slot = 0;
    for (const object *o; total < s->max_debug_contacts && (o = next_in(s, &s->watched, &slot));) {
        carom_body_contact contacts[MAX_PER_BODY];
        size_t count = 0;
        if (is_dynamic(o)) carom_body_get_contacts(s->world, o->id, contacts, MAX_PER_BODY, &count);
        for (size_t i = 0; i < count && i < MAX_PER_BODY && total < s->max_debug_contacts; i++, total++) {
            const gd_variant point = gd_vector(narrowed(contacts[i].point));
            if (array) gd_call(array, "push_back", &point, 1);
        }
    }
    return total;
}

int32_t space_get_contact_count(space *s) { return list_debug_contacts(s, NULL); }

void space_get_contacts(space *s, gd_packed *result)
{
    gd_variant array = gd_wrap(GD(PACKED_VECTOR3_ARRAY), result);
    list_debug_contacts(s, &array);
    gd.get_variant_to_type_constructor(GD(PACKED_VECTOR3_ARRAY))(result, &array);
    gd.variant_destroy(&array);
}
