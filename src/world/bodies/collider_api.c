/* The public calls that create, destroy, get and set colliders. */
#include "core/sized.h"
#include "world/bodies/creation.h"

#include <float.h>

CRM_ASSERT_ENDS_WITH(carom_collider_def, user_data);

static const carom_collider_def default_def = {
    .density = 1000,
    .rotation.w = 1,
    .friction = CRM_DEFAULT_FRICTION,
    .static_friction = CAROM_SAME_AS_FRICTION,
    .category = 1,
    .mask = UINT64_MAX,
};

void carom_collider_def_init(carom_collider_def *def, size_t size)
{
    crm_def_write(def, size, &default_def, sizeof default_def);
}

static carom_material material_of(const carom_collider_def *def)
{
    return (carom_material){
        .friction = def->friction,
        .static_friction = def->static_friction,
        .restitution = def->restitution,
        .rolling_resistance = def->rolling_resistance,
        .spinning_resistance = def->spinning_resistance,
        .surface_velocity = def->surface_velocity,
        .friction_mix = def->friction_mix,
        .restitution_mix = def->restitution_mix,
    };
}

static bool check_shape(crm_call *call, const carom_shape *shape, bool is_dynamic, const carom_shape *present)
{
    if (shape->kind == CRM_PLANE && is_dynamic)
        crm_fail(call, CAROM_INVALID_ARGUMENT, "def.shape is a plane, which a dynamic body cannot have");
    else if (shape->kind == CRM_TRIANGLE && shape->mesh->is_edited && shape != present)
        crm_fail(call, CAROM_INVALID_ARGUMENT, "def.shape is an edited height field, which belongs to its collider");
    else
        return true;
    return false;
}

/* `present` is the shape that the collider has, if it exists. */
static bool read_def(crm_call *call, const carom_collider_def *given, bool is_dynamic, const carom_shape *present,
                     carom_collider_def *def)
{
    *def = default_def;
    if (!CRM_DEF_READ(call, "def", given, def, carom_collider_def)) return false;
    const carom_material material = material_of(def);
    return crm_check_pointer(call, "def.shape", def->shape) &&
           crm_check_range(call, "def.density", def->density, 0, FLT_MAX) &&
           crm_check_vec3(call, "def.position", def->position, -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH) &&
           crm_check_rotation(call, "def.rotation", def->rotation) && crm_check_material(call, "def", &material) &&
           crm_check_range(call, "def.flags", def->flags, 0,
                           (double)CRM_COLLIDER_OPTIONS / (double)CRM_COLLIDER_OPTION_UNIT) &&
           check_shape(call, def->shape, is_dynamic, present);
}

bool crm_read_collider_def(crm_call *call, const carom_collider_def *given, bool is_dynamic, carom_collider_def *def)
{
    return read_def(call, given, is_dynamic, NULL, def);
}

void crm_world_store_collider(carom_world *world, uint32_t collider, const carom_collider_def *def)
{
    crm_colliders *const colliders = &world->colliders;
    const uint32_t options = def->flags * CRM_COLLIDER_OPTION_UNIT;
    const carom_material material = material_of(def);
    colliders->source[collider] = (crm_collider_source){def->shape, def->position, def->density};
    colliders->inner_radius[collider] = def->shape->inner_radius;
    colliders->flags[collider] = (colliders->flags[collider] & ~(uint32_t)(CRM_COLLIDER_KIND | CRM_COLLIDER_OPTIONS)) |
                                 def->shape->kind | options;
    world->broad.options |= options;
    if (colliders->user_data[collider] != def->user_data) colliders->user_data[collider] = def->user_data;
    colliders->filter[collider] = (crm_filter){def->category, def->mask};
    crm_set_material(&colliders->material[collider], &material);
}

static void apply_def(carom_world *world, uint32_t collider, const carom_collider_def *def)
{
    const uint32_t row = crm_body_row(&world->bodies, world->colliders.body[collider]);
    CRM_ASSERT(def->shape->kind != CRM_PLANE || !(world->bodies.flags[row] & CRM_BODY_DYNAMIC));
    crm_world_store_collider(world, collider, def);
    world->colliders.placement[collider].rotation = quat_normalize(def->rotation);
    crm_collider_place(&world->colliders, collider, world->bodies.centre[row]);
    crm_mark_mass_stale(world, row);
}

uint32_t crm_world_add_collider(carom_world *world, uint32_t row, const carom_collider_def *def)
{
    CRM_ASSERT(row > 0 && row < world->bodies.rows.count);
    carom_shape_retain(def->shape); /* first, since an atomic waits for earlier stores */
    const uint32_t collider = crm_colliders_add(&world->colliders, &world->bodies, row);
    apply_def(world, collider, def);
    crm_broad_phase_insert(&world->broad, collider);
    crm_wake_around(&world->sleep, collider);
    return collider;
}

carom_status carom_collider_create(carom_world *world, carom_body_id body, const carom_collider_def *def,
                                   carom_collider_id *collider)
{
    CRM_USE_STANDARD_FLOATS(carom_collider_create, world, body, def, collider);
    crm_call call = CRM_WORLD_CALL(world);
    carom_collider_def own;
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) &&
          crm_read_collider_def(&call, def, world->bodies.flags[row] & CRM_BODY_DYNAMIC, &own) &&
          crm_ids_check_room(&call, "colliders", &world->colliders.ids, 1)))
        return call.status;
    if (!(crm_colliders_reserve(&world->allocator, &world->colliders) &&
          crm_broad_phase_reserve(&world->broad, world->bodies.flags[row], 1)))
        return crm_fail_memory(&call);
    const uint32_t created = crm_world_add_collider(world, row, &own);
    if (collider) collider->bits = crm_id_of(&world->colliders.ids, created);
    return CAROM_OK;
}

carom_status carom_collider_destroy(carom_world *world, carom_collider_id collider)
{
    CRM_USE_STANDARD_FLOATS(carom_collider_destroy, world, collider);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t slot;
    if (!crm_find_collider(&call, world, collider, &slot)) return call.status;
    crm_mark_mass_stale(world, crm_body_row(&world->bodies, world->colliders.body[slot]));
    crm_wake_around(&world->sleep, slot);
    crm_broad_phase_remove(&world->broad, slot);
    crm_colliders_remove(&world->colliders, &world->bodies, slot);
    return CAROM_OK;
}

carom_collider_def crm_def_of_collider(const crm_colliders *colliders, uint32_t slot)
{
    const crm_material *const material = &colliders->material[slot];
    return (carom_collider_def){
        .density = colliders->source[slot].density,
        .shape = colliders->source[slot].shape,
        .position = colliders->source[slot].position,
        .rotation = colliders->placement[slot].rotation,
        .friction = material->friction,
        .static_friction = material->static_friction,
        .restitution = material->restitution,
        .rolling_resistance = material->rolling_resistance,
        .spinning_resistance = material->spinning_resistance,
        .surface_velocity = material->surface_velocity,
        .friction_mix = (carom_mix)material->friction_mix,
        .restitution_mix = (carom_mix)material->restitution_mix,
        .flags = (colliders->flags[slot] & CRM_COLLIDER_OPTIONS) / CRM_COLLIDER_OPTION_UNIT,
        .category = colliders->filter[slot].category,
        .mask = colliders->filter[slot].mask,
        .user_data = colliders->user_data[slot],
    };
}

carom_status carom_collider_get_def_sized(const carom_world *world, carom_collider_id collider, carom_collider_def *def,
                                          size_t def_size)
{
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_collider_get_def";
    uint32_t slot;
    if (!(crm_find_collider(&call, world, collider, &slot) && crm_check_pointer(&call, "def", def) &&
          CRM_CHECK_SIZE(&call, def_size, carom_collider_def)))
        return call.status;
    const carom_collider_def own = crm_def_of_collider(&world->colliders, slot);
    crm_def_write(def, def_size, &own, sizeof own);
    return CAROM_OK;
}

void crm_world_redefine_collider(carom_world *world, uint32_t slot, const carom_collider_def *def)
{
    crm_colliders *const colliders = &world->colliders;
    if (def->shape->hash != colliders->source[slot].shape->hash || def->category != colliders->filter[slot].category ||
        def->mask != colliders->filter[slot].mask ||
        def->flags * CRM_COLLIDER_OPTION_UNIT != (colliders->flags[slot] & CRM_COLLIDER_OPTIONS))
        crm_collider_mark_dirty(colliders, slot, CRM_COLLIDER_REPLACED);
    crm_wake_around(&world->sleep, slot);
    carom_shape_retain(def->shape);
    carom_shape_release(colliders->source[slot].shape);
    apply_def(world, slot, def);
    crm_broad_phase_reinsert(&world->broad, slot);
    crm_wake_around(&world->sleep, slot);
}

carom_status carom_collider_set_def(carom_world *world, carom_collider_id collider, const carom_collider_def *def)
{
    CRM_USE_STANDARD_FLOATS(carom_collider_set_def, world, collider, def);
    crm_call call = CRM_WORLD_CALL(world);
    carom_collider_def own;
    uint32_t slot;
    if (!(crm_find_collider(&call, world, collider, &slot) &&
          read_def(&call, def, world->colliders.flags[slot] & CRM_COLLIDER_DYNAMIC, world->colliders.source[slot].shape,
                   &own)))
        return call.status;
    crm_world_redefine_collider(world, slot, &own);
    return CAROM_OK;
}

carom_status carom_collider_get_body(const carom_world *world, carom_collider_id collider, carom_body_id *body)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t slot;
    if (crm_find_collider(&call, world, collider, &slot) && crm_check_pointer(&call, "body", body))
        body->bits = crm_id_of(&world->bodies.ids, world->colliders.body[slot]);
    return call.status;
}
