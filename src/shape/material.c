/* Checks, converts and hashes the user's materials. */
#include "core/assert.h"
#include "core/checksum.h"
#include "core/ranges.h"
#include "core/sized.h"
#include "shape/mesh/build.h"

#include <stdio.h>
#include <string.h>

CRM_ASSERT_ENDS_WITH(carom_material, restitution_mix);

static const carom_material default_material = {.friction = CRM_DEFAULT_FRICTION,
                                                .static_friction = CAROM_SAME_AS_FRICTION};

void carom_material_init(carom_material *def, size_t size)
{
    crm_def_write(def, size, &default_material, sizeof default_material);
}

enum { NAME_BYTES = 80 };

static const char *join(char name[NAME_BYTES], const char *owner, const char *field)
{
    (void)snprintf(name, NAME_BYTES, "%.40s.%s", owner, field);
    return name;
}

/* The field's name is formatted only if the check fails. */
static bool check(crm_call *call, const char *owner, const char *field, double value, double highest)
{
    char name[NAME_BYTES];
    return (value >= 0 && value <= highest) || crm_check_range(call, join(name, owner, field), value, 0, highest);
}

bool crm_check_material(crm_call *call, const char *owner, const carom_material *given)
{
    char name[NAME_BYTES];
    return check(call, owner, "friction", given->friction, CRM_MAX_FRICTION) &&
           (given->static_friction == CAROM_SAME_AS_FRICTION ||
            check(call, owner, "static_friction", given->static_friction, CRM_MAX_FRICTION)) &&
           check(call, owner, "restitution", given->restitution, 1) &&
           check(call, owner, "rolling_resistance", given->rolling_resistance, CAROM_MAX_LENGTH) &&
           check(call, owner, "spinning_resistance", given->spinning_resistance, CAROM_MAX_LENGTH) &&
           (vec3_is_zero(given->surface_velocity) ||
            crm_check_vec3(call, join(name, owner, "surface_velocity"), given->surface_velocity, -CAROM_MAX_SPEED,
                           CAROM_MAX_SPEED)) &&
           check(call, owner, "friction_mix", (int32_t)given->friction_mix, CAROM_MIX_MULTIPLY) &&
           check(call, owner, "restitution_mix", (int32_t)given->restitution_mix, CAROM_MIX_MULTIPLY);
}

/* The first material's `size` field is the array's stride. */
static carom_material material_at(const crm_material_table *table, size_t index)
{
    CRM_ASSERT(index < table->material_count);
    carom_material material = default_material;
    memcpy(&material, (const char *)table->materials + index * table->materials->size, table->materials->size);
    return material;
}

bool crm_check_material_table(crm_call *call, const crm_material_table *table)
{
    if (!crm_check_range(call, "def.material_count", (double)table->material_count, 0, CAROM_NO_MATERIAL) ||
        (table->material_count &&
         !crm_check_def(call, "def.materials", table->materials, sizeof(carom_material), _Alignof(carom_material))))
        return false;
    for (size_t i = 0; i < table->material_count; i++) {
        char owner[NAME_BYTES];
        (void)snprintf(owner, sizeof owner, "def.materials[%zu]", i);
        const carom_material material = material_at(table, i);
        if (!crm_check_material(call, owner, &material)) return false;
    }
    for (size_t i = 0; table->indices && i < table->index_count; i++) {
        const uint32_t index = table->indices[i];
        if (index < table->material_count || index == CAROM_NO_MATERIAL) continue;
        if (index == CAROM_HOLE && table->allows_holes) continue;
        crm_fail(call, CAROM_INVALID_ARGUMENT, "def.material_indices[%zu] is %u; there are %zu materials", i, index,
                 table->material_count);
        return false;
    }
    return true;
}

uint64_t crm_hash_material_table(const crm_material_table *table)
{
    uint64_t hash = crm_checksum(0, table->indices, table->indices ? table->index_count * sizeof *table->indices : 0);
    for (size_t i = 0; i < table->material_count; i++) {
        const carom_material given = material_at(table, i);
        const float values[] = {given.friction,
                                given.static_friction,
                                given.restitution,
                                given.rolling_resistance,
                                given.spinning_resistance,
                                given.surface_velocity.x,
                                given.surface_velocity.y,
                                given.surface_velocity.z,
                                (float)given.friction_mix,
                                (float)given.restitution_mix};
        hash = crm_checksum(hash, values, sizeof values);
    }
    return hash;
}

bool crm_mesh_copy_materials(const carom_allocator *allocator, const crm_material_table *table, crm_mesh *mesh)
{
    if (table->material_count == 0) return true;
    mesh->material_count = (uint32_t)table->material_count;
    mesh->materials = crm_allocate(allocator, mesh->material_count * sizeof *mesh->materials);
    for (size_t i = 0; mesh->materials && i < mesh->material_count; i++) {
        const carom_material material = material_at(table, i);
        crm_set_material(&mesh->materials[i], &material);
    }
    return mesh->materials != NULL;
}
