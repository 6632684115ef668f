/* What the tools read of a scene's file beyond its physics, with the library's own reader. */
#ifndef CAROM_IMPORT_FILE_H
#define CAROM_IMPORT_FILE_H

#include "gltf/reader.h"
#include "scenes/scene.h"

_Static_assert(sizeof((scene *)0)->error == GLTF_MESSAGE_SIZE, "a log writes to its scene's error");

/* The reader that built the scene, which it now fails when it fails; or NULL if the scene is not from a file. */
gltf_reader *gltf_reader_of(scene *s);
/* Adds the visible meshes of the file's scene to the visuals. */
void gltf_add_visuals(scene *s, gltf_reader *reader);

static inline void *scene_allocate(scene *s, size_t count, size_t item_size)
{
    return crm_gltf_allocate(&(gltf_log){.message = s->error}, count, item_size);
}

#endif
