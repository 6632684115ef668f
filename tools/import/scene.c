/* Loads a file into a scene's world, and lists what it made. */
#include "import/scene.h"

#include "import/file.h"

static void play(scene *s, float dt)
{
    if (carom_gltf_animate(s->world, s->script.state, s->seconds, dt) != CAROM_OK)
        scene_fail(s, carom_gltf_last_error());
}

static void release(void *state) { carom_gltf_destroy(state); }

gltf_reader *gltf_reader_of(scene *s)
{
    gltf_reader *const reader = s->script.release == release ? s->script.state : NULL;
    if (reader) reader->own_log.message = s->error;
    return reader;
}

/* The public calls would drop the file's data, which visuals and the .glb writer still need. */
static void build(scene *s, const char *path, gltf_span bytes)
{
    const carom_gltf_def def = carom_gltf_def_default();
    carom_gltf *const gltf = crm_gltf_load(&(gltf_log){.message = s->error}, s->world, path, bytes, &def);
    if (!gltf) return;
    s->script = (scene_script){.state = gltf, .before_step = gltf->key_count ? play : NULL, .release = release};
    s->warning = carom_gltf_warning(gltf);
    carom_gltf_node node;
    for (uint32_t i = 0; i < carom_gltf_node_count(gltf) && carom_gltf_get_node(gltf, i, &node) == CAROM_OK; i++) {
        if (node.body_node == i) scene_list_body(s, node.body, node.name, i);
        for (uint32_t k = 0; k < node.joint_count; k++) scene_list_joint(s, node.joints[k]);
    }
    if (s->wants_visuals) gltf_add_visuals(s, gltf);
}

void gltf_build(scene *s) { build(s, s->name, (gltf_span){0}); }
void gltf_build_from_memory(scene *s, const void *bytes, size_t size) { build(s, NULL, (gltf_span){bytes, size}); }
