/* Collision filters as bit masks: a collider accepts another that is in any system that it collides with. */
#include "gltf/reader.h"

#include <string.h>

#define IN_NO_SYSTEM (UINT64_C(1) << GLTF_MAX_SYSTEMS)

static uint64_t system_bit(gltf_reader *reader, const gltf_value *system)
{
    const char *const name = json_string_value(system->json);
    if (!name) return 0;
    size_t bit = 0;
    while (bit < reader->system_count && strcmp(reader->systems[bit], name) != 0) bit++;
    if (bit >= GLTF_MAX_SYSTEMS) {
        gltf_fail(system, "is one collision system more than the limit of %d", GLTF_MAX_SYSTEMS);
        return 0;
    }
    if (bit == reader->system_count) reader->systems[reader->system_count++] = name;
    return UINT64_C(1) << bit;
}

static uint64_t system_bits(gltf_reader *reader, const gltf_value *filter, const char *key)
{
    const gltf_value systems = crm_gltf_member(filter, key, JSON_ARRAY);
    uint64_t bits = 0;
    for (size_t i = 0; i < gltf_count(&systems) && crm_gltf_spend(reader, &systems, GLTF_OBJECT_WORK); i++) {
        const gltf_value system = crm_gltf_item(&systems, i, JSON_STRING);
        bits |= system_bit(reader, &system);
    }
    return bits;
}

/* In OMI, an empty list is the same as none. */
static bool has_list(const gltf_reader *reader, const gltf_value *filter, const char *key)
{
    const gltf_value list = crm_gltf_member(filter, key, JSON_ARRAY);
    return reader->dialect.is_omi ? gltf_count(&list) > 0 : list.json != NULL;
}

void crm_gltf_read_filter(gltf_reader *reader, const gltf_value *part, carom_collider_def *def)
{
    def->category = def->mask = UINT64_MAX;
    if (!crm_gltf_refers(reader, part, "collisionFilter")) return;

    const gltf_value filter = crm_gltf_follow(part, "collisionFilter", &reader->filters);
    const uint64_t systems = system_bits(reader, &filter, "collisionSystems");
    def->category = systems ? systems : IN_NO_SYSTEM;
    if (!has_list(reader, &filter, "collideWithSystems"))
        def->mask = ~system_bits(reader, &filter, "notCollideWithSystems");
    else if (!has_list(reader, &filter, "notCollideWithSystems"))
        def->mask = system_bits(reader, &filter, "collideWithSystems");
    else
        gltf_fail(&filter, "has both collideWithSystems and notCollideWithSystems");
}
