/* The run as a binary glTF file: the scene, and one ordinary animation with a key at each step. */
#include "export/glb/glb.h"

#include "export/export.h"

#include <stdlib.h>

static bool shows_a_mesh(const gltf_reader *reader)
{
    for (size_t i = 0; i < reader->node_count; i++)
        if (reader->nodes[i].in_scene && gltf_has(&reader->nodes[i].value, "mesh")) return true;
    return false;
}

/* As the reader chose it. */
static void find_roots(glb_document *document)
{
    const size_t index = (size_t)json_number_value(json_object_get(document->root, "scene"));
    if (json_array_size(json_object_get(document->root, "scenes")) == 0)
        glb_add(document, document->root, "scenes", json_pack("{s[]}", "nodes"));
    glb_set(document, document->root, "scene", json_integer((json_int_t)index));
    document->roots = json_object_get(json_array_get(json_object_get(document->root, "scenes"), index), "nodes");
}

static void sign(glb_document *document)
{
    if (!json_object_get(document->root, "asset")) glb_set(document, document->root, "asset", json_object());
    json_t *const asset = json_object_get(document->root, "asset");
    glb_set(document, asset, "version", json_string("2.0"));
    glb_set(document, asset, "generator", json_sprintf("Carom %s", carom_version()));
}

static void begin(export_job *job)
{
    scene *const s = job->scene;
    gltf_reader *const reader = gltf_reader_of(s);
    glb_document *const document = job->state = scene_allocate(s, 1, sizeof *document);
    if (!document) return;
    *document = (glb_document){.scene = s, .channels = json_array(), .samplers = json_array()};
    document->root = reader ? json_deep_copy(reader->root.json) : json_object();
    document->tracks = scene_allocate(s, 2 * s->body_count, sizeof *document->tracks);

    sign(document);
    find_roots(document);
    if (reader && scene_is_good(s)) glb_copy_input(document, reader);
    if (reader && scene_is_good(s)) glb_track_input(document, reader);
    if (!(reader && shows_a_mesh(reader)) && scene_is_good(s)) glb_add_shapes(document);
    if (scene_is_good(s)) glb_add_animation(document, job->step_count, job->dt);
}

static void step(export_job *job) { glb_record(job->state, job->step); }

static void finish(export_job *job)
{
    glb_document *const document = job->state;
    if (!document) return;
    if (scene_is_good(job->scene)) glb_write(document, job->file.stream);
    for (size_t i = 0; i < document->piece_count; i++) free(document->pieces[i].owned);
    free(document->pieces);
    free(document->tracks);
    json_decref(document->channels);
    json_decref(document->samplers);
    json_decref(document->root);
    free(document);
}

const export_writer export_glb = {begin, step, finish};
