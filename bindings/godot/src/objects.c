/* What bodies and areas share: their space, their transform and their list of shapes. */
#include "server.h"

object *object_create(rid_kind kind)
{
    object *const o = allocate(1, sizeof *o);
    o->transform = o->target = IDENTITY;
    o->scale = ONE;
    o->layer = o->mask = 1;
    o->is_pickable = true;
    o->rid = rid_create(kind, o);
    return o;
}

void object_changed(object *o)
{
    if (!o->space) return;
    if (!o->is_changed) PUSH(o->space->changed_objects, o->rid);
    o->is_changed = true;
    note_change(o);
}

void object_watch(const object *o)
{
    if (!o->space || !o->id.bits) return;
    set_bit(&o->space->due, o, true);
    set_bit(&o->space->watched, o, true);
}

static void leave_space(object *o)
{
    space *const s = o->space;
    const bool is_area = o->area;
    if (o->id.bits) {
        carom_body_destroy(s->world, o->id);
        note_removal(o);
    }
    object_unbind(o);
    if (is_area) {
        overlaps_forget(o, false);
        overlaps_forget(o, true);
    }
    object *const last = s->members[is_area].items[--s->members[is_area].count];
    s->members[is_area].items[last->index_in_space = o->index_in_space] = last;
    o->moved_at = 0;
    o->is_changed = false;
    o->contacts.count = 0;
    if (o->mode == BODY_MODE_KINEMATIC) o->transform = o->target;
}

void object_set_space(object *o, space *s)
{
    if (o->space == s) return;
    if (o->space) leave_space(o);
    o->space = s;
    if (!s) return;
    o->index_in_space = s->members[o->area != NULL].count;
    PUSH(s->members[o->area != NULL], o);
    object_changed(o);
}

gd_rid object_get_space(object *o) { return o->space ? o->space->rid : 0; }

void object_set_scale(object *o, carom_vec3 scale)
{
    if (is_same_scale(scale, o->scale)) return;
    o->scale = scale;
    o->is_mass_changed = true;
    object_changed(o);
}

void object_set_transform(object *o, gd_transform transform)
{
    const bool is_steered = o->mode == BODY_MODE_KINEMATIC && o->id.bits;
    if ((o->space && o->space->is_restoring) || is_same_transform(&transform, is_steered ? &o->target : &o->transform))
        return;
    carom_vec3 scale;
    const carom_pose pose = pose_of(transform, &scale);
    if (!(fabsf(scale.x * scale.y * scale.z) > 0 && length(transform.origin) <= CAROM_MAX_COORDINATE)) {
        GD_ERROR("A transform is ignored, because its scale is zero, or it is not finite or over 1e9 m away.");
        return;
    }
    object_set_scale(o, scale);
    if (!is_zero(o->surface.linear)) object_changed(o); /* Carom takes it in the body's axes */
    if (o->id.bits && !is_dynamic(o)) note_move(o);
    o->target = transform;
    object_watch(o);
    if (is_steered) return;
    o->transform = transform;
    if (o->space && o->id.bits) carom_body_set_pose(o->space->world, o->id, pose.position, pose.rotation);
    if (is_dynamic(o)) body_read_state(o); /* as it would be after a restore */
}

void attachment_changed(attachment *a)
{
    carom_shape_release(a->built);
    a->built = NULL;
    a->scale = ZERO;
    a->owner->is_mass_changed = true;
    object_changed(a->owner);
}

/* Moves the attachment from its shape's list of users to another's. Either may be NULL. */
static void use_shape(attachment *a, shape *s)
{
    if (a->shape) *(a->previous_user ? &a->previous_user->next_user : &a->shape->first_user) = a->next_user;
    if (a->next_user) a->next_user->previous_user = a->previous_user;
    a->shape = s;
    a->previous_user = NULL;
    a->next_user = s ? s->first_user : NULL;
    if (a->next_user) a->next_user->previous_user = a;
    if (s) s->first_user = a;
    a->owner->has_ray |= s && s->type == SHAPE_SEPARATION_RAY;
    attachment_changed(a);
}

void object_add_shape(object *o, shape *s, gd_transform transform, bool is_disabled)
{
    attachment *const a = allocate(1, sizeof *a);
    *a = (attachment){.owner = o, .transform = transform, .is_disabled = is_disabled};
    use_shape(a, s);
    PUSH(o->shapes, a);
}

static attachment *attachment_at(const object *o, int32_t index)
{
    if (index >= 0 && (size_t)index < o->shapes.count) return o->shapes.items[index];
    GD_ERROR("There is no shape %d: the object has %zu.", index, o->shapes.count);
    return NULL;
}

void object_set_shape(object *o, int32_t index, shape *s)
{
    attachment *const a = attachment_at(o, index);
    if (a) use_shape(a, s);
}

void object_set_shape_transform(object *o, int32_t index, gd_transform transform)
{
    attachment *const a = attachment_at(o, index);
    if (!a || is_same_transform(&a->transform, &transform)) return;
    a->transform = transform;
    o->is_mass_changed = true;
    object_changed(o);
}

void object_set_shape_disabled(object *o, int32_t index, bool is_disabled)
{
    attachment *const a = attachment_at(o, index);
    if (!a) return;
    a->is_disabled = is_disabled;
    object_changed(o);
}

int32_t object_get_shape_count(object *o) { return (int32_t)o->shapes.count; }

gd_rid object_get_shape(object *o, int32_t index)
{
    const attachment *const a = attachment_at(o, index);
    return a ? a->shape->rid : 0;
}

gd_transform object_get_shape_transform(object *o, int32_t index)
{
    const attachment *const a = attachment_at(o, index);
    return a ? a->transform : IDENTITY;
}

void object_remove_shape(object *o, int32_t index)
{
    attachment *const a = attachment_at(o, index);
    if (!a) return;
    use_shape(a, NULL);
    free(a);
    REMOVE_AT(o->shapes, (size_t)index);
}

void object_clear_shapes(object *o)
{
    while (o->shapes.count) object_remove_shape(o, (int32_t)o->shapes.count - 1);
}

void object_free(object *o)
{
    while (o->joints.count) joint_clear(rid_get(o->joints.items[o->joints.count - 1], JOINT));
    object_set_space(o, NULL);
    object_clear_shapes(o);
    void *direct_state;
    if (!gd_is_nil(&o->direct_state) && gd_unwrap(&o->direct_state, GD(OBJECT), &direct_state))
        gd.object_destroy(direct_state);
    gd.variant_destroy(&o->on_sync);
    gd.variant_destroy(&o->on_integrate);
    gd.variant_destroy(&o->integrate_argument);
    for (size_t i = 0; o->area && i < 2; i++) gd.variant_destroy(&o->area->monitors[i]);
    free(o->area);
    free(o->shapes.items);
    free(o->exceptions.items);
    free(o->joints.items);
    free(o->contacts.items);
    free(o);
}
