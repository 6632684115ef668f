/* The public calls that give and get a body's mass. */
#include "body/mass.h"
#include "core/sized.h"
#include "shape/tensor.h"
#include "world/world.h"

#include <float.h>

CRM_ASSERT_ENDS_WITH(carom_mass_def, axes);

static const carom_mass_def default_def = {.mass = 1, .moments = {1, 1, 1}, .axes.w = 1};

void carom_mass_def_init(carom_mass_def *def, size_t size)
{
    crm_def_write(def, size, &default_def, sizeof default_def);
}

static bool check_def(crm_call *call, const carom_mass_def *def)
{
    return crm_check_range(call, "def.given", def->given, 0, CAROM_GIVEN_ALL) &&
           (!(def->given & CAROM_GIVEN_MASS) || crm_check_range(call, "def.mass", def->mass, CRM_MIN_MASS, INFINITY)) &&
           (!(def->given & CAROM_GIVEN_CENTRE) ||
            crm_check_vec3(call, "def.centre", def->centre, -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH)) &&
           (!(def->given & CAROM_GIVEN_INERTIA) ||
            (crm_check_vec3(call, "def.moments", def->moments, CRM_MIN_MASS, INFINITY) &&
             crm_check_rotation(call, "def.axes", def->axes)));
}

carom_status carom_body_set_mass(carom_world *world, carom_body_id body, const carom_mass_def *def)
{
    CRM_USE_STANDARD_FLOATS(carom_body_set_mass, world, body, def);
    crm_call call = CRM_WORLD_CALL(world);
    carom_mass_def own = default_def;
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && CRM_DEF_READ(&call, "def", def, &own, carom_mass_def) &&
          check_def(&call, &own)))
        return call.status;
    if (own.given & CAROM_GIVEN_INERTIA) own.axes = quat_normalize(own.axes);
    world->bodies.mass[row] = own;
    crm_mark_mass_stale(world, row);
    return CAROM_OK;
}

carom_status carom_body_get_mass_sized(const carom_world *world, carom_body_id body, carom_mass_def *def,
                                       size_t def_size)
{
    CRM_USE_STANDARD_FLOATS(carom_body_get_mass_sized, world, body, def, def_size);
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_body_get_mass";
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_pointer(&call, "def", def) &&
          CRM_CHECK_SIZE(&call, def_size, carom_mass_def)))
        return call.status;
    const carom_mass_def own = crm_mass_of(&world->bodies, &world->colliders, row);
    crm_def_write(def, def_size, &own, sizeof own);
    return CAROM_OK;
}

carom_status carom_mass_def_move_centre(carom_mass_def *def, carom_vec3 centre)
{
    CRM_USE_STANDARD_FLOATS(carom_mass_def_move_centre, def, centre);
    crm_call call = CRM_CALL;
    carom_mass_def own = default_def;
    if (!CRM_DEF_READ(&call, "def", def, &own, carom_mass_def)) return call.status;
    own.given = CAROM_GIVEN_ALL;
    if (!(check_def(&call, &own) && crm_check_range(&call, "def.mass", own.mass, 0, FLT_MAX) &&
          crm_check_vec3(&call, "def.moments", own.moments, 0, FLT_MAX) &&
          crm_check_vec3(&call, "centre", centre, -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH)))
        return call.status;
    const double mass = own.mass, unit_moments[3] = {own.moments.x / mass, own.moments.y / mass, own.moments.z / mass};
    crm_tensor tensor = {0};
    crm_tensor_add_part(&tensor, mass, unit_moments, quat_normalize(own.axes), vec3_sub(own.centre, centre));
    const crm_principal moved = crm_tensor_principal(tensor);
    def->given = CAROM_GIVEN_ALL;
    def->centre = centre;
    def->moments = (carom_vec3){(float)moved.moments[0], (float)moved.moments[1], (float)moved.moments[2]};
    def->axes = moved.axes;
    return CAROM_OK;
}
