/* What a file says that a reader must support: a version of glTF, and extensions. */
#include "gltf/reader.h"

#include <string.h>

void crm_gltf_check_version(const gltf_value *root)
{
    const gltf_value asset = crm_gltf_member(root, "asset", JSON_OBJECT);
    const gltf_value version = crm_gltf_at(&asset, "version"), min_version = crm_gltf_at(&asset, "minVersion");
    const char *const written = crm_gltf_string(&asset, "version", "2.0");
    const char *const needed = crm_gltf_string(&asset, "minVersion", "2.0");
    if (!gltf_starts_with(written, "2.")) gltf_refuse(&version, "is \"%.20s\", and only glTF 2 is supported", written);
    if (strcmp(needed, "2.0") != 0) gltf_refuse(&min_version, "is \"%.20s\", and only glTF 2.0 is supported", needed);
}

static bool is_known(const char *name)
{
    /* Compressed data is refused only where physics needs it. */
    static const char *const read[] = {
        GLTF_PHYSICS,
        "KHR_implicit_shapes",
        "OMI_physics_body",
        "OMI_physics_shape",
        "OMI_physics_joint",
        "OMI_physics_gravity",
        "KHR_animation_pointer",
        "KHR_mesh_quantization",
        "KHR_draco_mesh_compression",
        "KHR_meshopt_compression",
        "EXT_meshopt_compression",
    };
    /* Families that change only how a scene looks, sounds or is labelled. */
    static const char *const ignored[] = {
        "KHR_materials_",
        "EXT_materials_",
        "ADOBE_materials_",
        "KHR_texture_",
        "EXT_texture_",
        "MSFT_texture_",
        "MSFT_packing_",
        "MSFT_lod",
        "KHR_lights_",
        "EXT_lights_",
        "KHR_techniques_",
        "KHR_gaussian_splatting",
        "EXT_mesh_gpu_instancing",
        "KHR_node_visibility",
        "KHR_node_selectability",
        "KHR_node_hoverability",
        "KHR_audio",
        "OMI_audio_",
        "KHR_xmp",
        "GODOT_single_root",
    };
    for (size_t i = 0; i < sizeof read / sizeof *read; i++)
        if (strcmp(name, read[i]) == 0) return true;
    for (size_t i = 0; i < sizeof ignored / sizeof *ignored; i++)
        if (gltf_starts_with(name, ignored[i])) return true;
    return false;
}

void crm_gltf_check_extensions(const gltf_value *root)
{
    const gltf_value required = crm_gltf_member(root, "extensionsRequired", JSON_ARRAY);
    for (size_t i = 0; i < gltf_count(&required) && gltf_is_good(root->log); i++) {
        const gltf_value item = crm_gltf_item(&required, i, JSON_STRING);
        const char *const name = json_string_value(item.json);
        if (name && !is_known(name)) gltf_refuse(&item, "%.60s is not supported, and may change the motion", name);
    }
}
