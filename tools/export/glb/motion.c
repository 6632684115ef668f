/* The animation: a translation and a rotation for each track at each step. */
#include "export/glb/glb.h"

enum { KEY_FLOATS = 3 + 4 };

typedef struct pose {
    ref_vec origin;
    ref_quat rotation;
} pose;

static pose pose_of(scene *s, carom_body_id body)
{
    carom_body_state state = {.rotation.w = 1};
    if (body.bits) scene_require(s, carom_body_get_state(s->world, body, &state));
    return (pose){widen_pos(state.position), widen_turn(state.rotation)};
}

/* The pose of the track's node in its parent's space. */
static pose local_pose(scene *s, const glb_track *track)
{
    const pose body = pose_of(s, track->body), parent_body = pose_of(s, track->parent_body);
    const ref_vec origin = ref_add(parent_body.origin, ref_rotate(parent_body.rotation, track->parent.origin));
    const ref_quat back = ref_conjugate(ref_compose(parent_body.rotation, track->parent.rotation));
    const ref_vec offset = ref_rotate(back, ref_sub(body.origin, origin));
    const ref_vec scale = gltf_mul(track->parent.scale, track->parent_mirror);
    const ref_quat q = ref_compose(back, ref_compose(body.rotation, track->local_rotation));
    const ref_vec axis = gltf_mul((ref_vec){q.x, q.y, q.z}, gltf_axial(track->parent_mirror));
    const double length = sqrt(ref_dot(axis, axis) + q.w * q.w);
    return (pose){{offset.x / scale.x, offset.y / scale.y, offset.z / scale.z},
                  {axis.x / length, axis.y / length, axis.z / length, q.w / length}};
}

glb_track glb_root_track(size_t node, carom_body_id body)
{
    const gltf_transform identity = GLTF_IDENTITY;
    return (glb_track){
        node, body, {0, 0, 0, 1}, .parent = crm_gltf_frame_of(&identity), .parent_mirror = identity.mirror};
}

void glb_place_node(glb_document *document, const glb_track *track)
{
    json_t *const node = json_array_get(json_object_get(document->root, "nodes"), track->node);
    const pose now = local_pose(document->scene, track);
    glb_set(document, node, "translation", glb_vec(now.origin));
    glb_set(document, node, "rotation", glb_quat(now.rotation));
}

static json_t *float_accessor(const glb_document *document, json_int_t view, size_t first, const char *type)
{
    return json_pack("{sI sI si sI ss}", "bufferView", view, "byteOffset",
                     (json_int_t)first * (json_int_t)sizeof(float), "componentType", GLB_FLOAT, "count",
                     (json_int_t)document->key_count, "type", type);
}

static json_int_t add_times(glb_document *document, float dt)
{
    json_int_t view;
    float *const times = glb_add_view(document, document->key_count * sizeof *times, GLB_NO_TARGET, &view);
    if (!times) return 0;
    for (size_t i = 0; i < document->key_count; i++) times[i] = (float)i * dt;
    json_t *const accessor = float_accessor(document, view, 0, "SCALAR");
    glb_set(document, accessor, "min", json_pack("[f]", 0.0));
    glb_set(document, accessor, "max", json_pack("[f]", times[document->key_count - 1]));
    return glb_add(document, document->root, "accessors", accessor);
}

static void add_channel(glb_document *document, size_t node, const char *path, json_int_t times, json_t *accessor)
{
    const json_int_t values = glb_add(document, document->root, "accessors", accessor);
    const json_int_t sampler =
        glb_push(document, document->samplers, json_pack("{sI sI}", "input", times, "output", values));
    glb_push(document, document->channels,
             json_pack("{sI s{sI ss}}", "sampler", sampler, "target", "node", (json_int_t)node, "path", path));
}

static void add_channels(glb_document *document, float dt)
{
    json_int_t view;
    const size_t stride = KEY_FLOATS * document->key_count;
    document->keys =
        glb_add_view(document, (uint64_t)document->track_count * stride * sizeof(float), GLB_NO_TARGET, &view);
    const json_int_t times = add_times(document, dt);
    for (size_t i = 0; i < document->track_count && scene_is_good(document->scene); i++) {
        const size_t node = document->tracks[i].node, first = i * stride;
        add_channel(document, node, "translation", times, float_accessor(document, view, first, "VEC3"));
        add_channel(document, node, "rotation", times,
                    float_accessor(document, view, first + 3 * document->key_count, "VEC4"));
    }
}

void glb_add_animation(glb_document *document, uint32_t step_count, float dt)
{
    document->key_count = (size_t)step_count + 1;
    if (step_count > GLB_MAX_STEPS)
        scene_fail(document->scene, "a .glb has a limit of 4 million steps; take fewer, or write a .csv");
    else if (document->track_count)
        add_channels(document, dt);
    if (json_array_size(document->channels))
        glb_add(
            document, document->root, "animations",
            json_pack("{ss sO sO}", "name", "Carom", "channels", document->channels, "samplers", document->samplers));
}

void glb_record(glb_document *document, size_t key)
{
    for (size_t i = 0; i < document->track_count; i++) {
        float *const keys = document->keys + i * KEY_FLOATS * document->key_count;
        carom_vec3 *const translation = (carom_vec3 *)keys + key;
        carom_quat *const rotation = (carom_quat *)(keys + 3 * document->key_count) + key;
        const pose now = local_pose(document->scene, &document->tracks[i]);
        *translation = narrow(now.origin);
        *rotation = narrow_turn(now.rotation);
    }
}
