/* Gives an object the colliders that its shapes, layers and material ask for, and applies Godot's rules to pairs. */
#include "server.h"

typedef struct known_collider {
    carom_collider_id id;
    uint64_t data;
} known_collider;

carom_pose attachment_pose(const attachment *a, carom_pose body)
{
    return (carom_pose){carom_pose_to_world(body, narrowed(a->pose.position)),
                        carom_quat_multiply(body.rotation, a->pose.rotation)};
}

/* Carom's bodies have no scale, so the object's goes into each shape. */
static void place(attachment *a)
{
    const gd_transform scaling = {stretched(IDENTITY.basis, a->owner->scale), ZERO};
    carom_vec3 scale;
    a->pose = pose_of(composed(composed(scaling, a->transform), shape_offset(a->shape)), &scale);
    if (is_same_scale(scale, a->scale)) return;
    carom_shape_release(a->built);
    a->built = shape_instantiate(a->shape, scale);
    a->scale = scale;
}

static bool needs_collider(const attachment *a)
{
    if (a->is_disabled || !a->built) return false;
    if (a->shape->type == SHAPE_SEPARATION_RAY) return is_dynamic(a->owner);
    if (a->shape->type != SHAPE_WORLD_BOUNDARY || !is_dynamic(a->owner)) return true;
    GD_ERROR("A world boundary is left out, because it is on a rigid body.");
    return false;
}

/* FNV-1a. */
static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    return hash;
}

#define HASH(hash, value) hash_bytes(hash, &(value), sizeof(value))

static carom_collider_def def_of(const object *o, size_t index)
{
    const attachment *const a = o->shapes.items[index];
    const float friction = o->values[BODY_PARAM_FRICTION], bounce = o->values[BODY_PARAM_BOUNCE];
    carom_collider_def def = carom_collider_def_default();
    def.shape = a->built;
    def.position = narrowed(a->pose.position);
    def.rotation = a->pose.rotation;
    def.density = a->shape->type == SHAPE_SEPARATION_RAY ? 0 : def.density;
    def.friction = fabsf(friction);
    def.friction_mix = CAROM_MIX_MINIMUM;
    def.restitution = fminf(fmaxf(bounce, 0), 1);
    def.restitution_mix = CAROM_MIX_MAXIMUM;
    if (!is_zero(o->surface.linear))
        def.surface_velocity = times(transposed(basis_of(pose_of(o->target, NULL).rotation)), o->surface.linear);
    /* Two bodies whose masks equal their layers see each other, or neither does. */
    const bool may_be_one_way = is_dynamic(o) && o->layer != o->mask;
    def.flags = (o->area ? CAROM_COLLIDER_SENSOR : 0u) | (o->max_contacts > 0 ? CAROM_COLLIDER_IMPACT_EVENTS : 0u) |
                (friction < 0 || bounce != 0 || may_be_one_way ? CAROM_COLLIDER_EDITS_CONTACTS : 0u);
    def.category = category_of(o);
    def.mask = mask_of(o);

    uint64_t hash = 0;
    carom_shape_get_hash(a->built, &hash);
    hash = HASH(HASH(HASH(HASH(hash, def.position), def.rotation), friction), bounce);
    hash = HASH(HASH(HASH(hash, def.surface_velocity), def.flags), def.category);
    hash = hash_bytes(hash, o->exceptions.items, o->exceptions.count * sizeof(gd_rid));
    def.user_data = (hash * UINT64_C(0x9E3779B97F4A7C15) & ~(uint64_t)SHAPE_INDEX_MASK) | index;
    return def;
}

/* Lists the body's colliders by the index of their shape, and destroys those past the last. */
static bool list_colliders(const object *o, known_collider *known)
{
    carom_world *const world = o->space->world;
    size_t count = 0;
    carom_body_get_colliders(world, o->id, NULL, 0, &count);
    carom_collider_id *const ids = allocate(count, sizeof *ids);
    carom_body_get_colliders(world, o->id, ids, count, &count);
    bool has_changed = false;
    for (size_t i = 0; i < count; i++) {
        uint64_t data = 0;
        carom_collider_get_user_data(world, ids[i], &data);
        if ((size_t)shape_index_of(data) < o->shapes.count)
            known[shape_index_of(data)] = (known_collider){ids[i], data};
        else
            has_changed |= !carom_collider_destroy(world, ids[i]);
    }
    free(ids);
    return has_changed;
}

void exceptions_commit(const object *o)
{
    exception_bits bits = {UINT64_C(1) << o->rid % 64, 0};
    for (size_t i = 0; i < o->exceptions.count; i++) bits.excepted |= UINT64_C(1) << o->exceptions.items[i] % 64;
    RESERVE(o->space->exception_bits, (size_t)slot_of(o->id) + 1);
    o->space->exception_bits.items[slot_of(o->id)] = bits;
    if (bits.excepted) carom_world_set_pair_filter(o->space->world, filter_pair, o->space);
}

bool colliders_commit(object *o)
{
    carom_world *const world = o->space->world;
    exceptions_commit(o);
    known_collider *const known = allocate(o->shapes.count, sizeof *known);
    bool has_changed = list_colliders(o, known);
    for (size_t i = 0; i < o->shapes.count; i++) {
        place(o->shapes.items[i]);
        if (!needs_collider(o->shapes.items[i])) {
            if (known[i].id.bits) has_changed |= !carom_collider_destroy(world, known[i].id);
            continue;
        }
        const carom_collider_def def = def_of(o, i);
        if (known[i].id.bits && known[i].data == def.user_data) continue;
        has_changed = true;
        if (!known[i].id.bits)
            carom_collider_create(world, o->id, &def, NULL);
        else if (!carom_collider_set_def(world, known[i].id, &def))
            carom_collider_refilter(world, known[i].id);
    }
    free(known);
    return has_changed;
}

static bool are_excepted(const object *a, const object *b)
{
    return rid_list_has(&a->exceptions, b->rid) || rid_list_has(&b->exceptions, a->rid);
}

bool bodies_ignore_each_other(const object *a, const object *b)
{
    if (are_excepted(a, b)) return true;
    for (size_t i = 0; i < a->joints.count; i++) {
        const joint *const j = rid_get(a->joints.items[i], JOINT);
        if (j->disables_collisions && (j->bodies[0] == b || j->bodies[1] == b)) return true;
    }
    return false;
}

bool filter_pair(void *context, const carom_party *a, const carom_party *b)
{
    const exception_bits *const bits = ((const space *)context)->exception_bits.items;
    const exception_bits of_a = bits[slot_of(a->body)], of_b = bits[slot_of(b->body)];
    return !(of_a.own & of_b.excepted || of_b.own & of_a.excepted) ||
           !are_excepted(object_of(context, a->body), object_of(context, b->body));
}

/* Godot adds bounces, and takes the lesser friction. A rough or absorbent material has a negative value. A body feels
 * only what its mask matches. */
void edit_contact(void *context, carom_contact_edit *contact)
{
    const object *const first = object_of(context, contact->a.body), *const second =
                                                                         object_of(context, contact->b.body);
    const float *const a = first->values, *const b = second->values;
    contact->a_is_immovable = is_dynamic(first) && !(first->mask & second->layer);
    contact->b_is_immovable = is_dynamic(second) && !(second->mask & first->layer);
    contact->friction = fabsf(fminf(a[BODY_PARAM_FRICTION], b[BODY_PARAM_FRICTION]));
    contact->restitution = fminf(fmaxf(a[BODY_PARAM_BOUNCE] + b[BODY_PARAM_BOUNCE], 0), 1);
}
