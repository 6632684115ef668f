/* Repairs to the JSON that Godot's exporter writes, so that it says what the scene did in Godot. */
#include "gltf/reader.h"

static json_t *physics_of(const gltf_reader *reader, size_t index)
{
    return crm_gltf_at(&reader->nodes[index].extensions, reader->dialect.bodies).json;
}

static bool lost_its_shape(const gltf_reader *reader, size_t index)
{
    return json_is_null(json_object_get(physics_of(reader, index), "trigger"));
}

/* Gives the lost triggers among the nodes consecutive shapes from the first, or no shape if that is GLTF_NONE. */
static void relink(gltf_reader *reader, size_t from, size_t to, size_t first)
{
    for (size_t i = from; i < to; i++) {
        if (!lost_its_shape(reader, i)) continue;
        if (first == GLTF_NONE) reader->warning = "Godot did not write the shapes of some areas, so they are left out";
        json_t *const trigger = first == GLTF_NONE ? json_object() : json_pack("{sf}", "shape", (double)first++);
        if (json_object_set_new(physics_of(reader, i), "trigger", trigger) != 0) gltf_fail_memory(reader->log);
    }
}

/* Godot 4.6 writes null for the trigger of each shape of an Area3D. It still lists the shapes, in the order of the
 * nodes that first use them. So if colliders skip as many shapes as triggers were lost between them, those are the
 * triggers'. If they skip fewer, some trigger shares a shape, and from there on nothing says which. */
static void relink_triggers(gltf_reader *reader)
{
    size_t from = 0, lost = 0, next_shape = 0;
    for (size_t i = 0; i <= reader->node_count; i++) {
        const bool is_end = i == reader->node_count;
        const json_t *const used =
            is_end ? NULL : json_object_get(json_object_get(physics_of(reader, i), "collider"), "shape");
        const double shape = is_end ? (double)gltf_count(&reader->shapes) : json_real_value(used);
        if (!is_end) lost += lost_its_shape(reader, i);
        if (!(used || is_end) || shape < (double)next_shape) continue;
        if (shape != (double)(next_shape + lost)) break;
        relink(reader, from, i, next_shape);
        next_shape += lost + 1;
        from = i;
        lost = 0;
    }
    relink(reader, from, reader->node_count, GLTF_NONE);
}

void crm_gltf_repair_godot(gltf_reader *reader)
{
    /* A .glb with no mesh has a buffer of no bytes, which glTF forbids. */
    const json_t *const length = json_object_get(json_array_get(reader->buffers.json, 0), "byteLength");
    if (gltf_count(&reader->buffers) == 1 && length && json_real_value(length) == 0)
        json_array_clear(reader->buffers.json);
    relink_triggers(reader);
}
