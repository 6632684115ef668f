/* Scenes from .gltf and .glb files with physics, through the carom-gltf library. */
#ifndef CAROM_IMPORT_SCENE_H
#define CAROM_IMPORT_SCENE_H

#include "scenes/scene.h"

/* Builds the file whose path is the scene's name. An error gives the JSON path, where there is one, and the cause. */
void gltf_build(scene *s);
/* Likewise, from a file's bytes, which must outlive the scene. It then opens no file at all. */
void gltf_build_from_memory(scene *s, const void *bytes, size_t size);

/* The path must outlive the recipe and its scenes. */
static inline scene_recipe gltf_recipe(const char *path)
{
    return (scene_recipe){.name = path, .description = "a glTF file", .steps = 300, .build = gltf_build};
}

#endif
