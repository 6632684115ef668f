/* The .glb writer. Its output is parsed here as any importer would, sharing no code with the reader. */
#include "gltf/text.h"

#include "reference/vector.h"

#include <jansson.h>

typedef struct output {
    char *bytes;
    const char *binary;
    json_t *root, *bodies; /* the latter as --json gave them */
    const char *warnings;
} output;

static output export_run(const char *scene_name, const char *steps)
{
    const scratch_file file = write_scratch_file("run.glb", "", 0);
    const command_result *const result = CAROM("run", scene_name, "--steps", steps, "--json", "-o", file.path);
    cr_assert_eq(result->status, 0, "%s", result->err);
    FILE *const stream = fopen(file.path, "rb");
    uint32_t header[5] = {0};
    cr_assert_eq(fread(header, sizeof header, 1, stream), 1);
    output out = {.bytes = malloc(header[2]), .bodies = json_loads(result->out, 0, NULL), .warnings = result->err};
    cr_assert_eq(fread(out.bytes, 1, header[2], stream), header[2] - sizeof header);
    fclose(stream);
    remove_scratch_file(&file);
    out.root = json_loadb(out.bytes, header[3], 0, NULL);
    out.binary = out.bytes + header[3] + 8;
    cr_assert(out.root && header[2] % 4 == 0 && header[3] % 4 == 0);
    return out;
}

static output export_text(const char *text, const char *steps)
{
    char copy[4096];
    snprintf(copy, sizeof copy, "%s", text);
    swap_quotes(copy);
    const scratch_file file = write_scratch_file("scene.gltf", copy, strlen(copy));
    const output out = export_run(file.path, steps);
    remove_scratch_file(&file);
    return out;
}

static void release(output out)
{
    json_decref(out.root);
    json_decref(out.bodies);
    free(out.bytes);
}

static json_t *item(const json_t *object, const char *list, size_t index)
{
    return json_array_get(json_object_get(object, list), index);
}
static size_t count(const json_t *object, const char *list) { return json_array_size(json_object_get(object, list)); }
static size_t whole(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

static const char *data_of(const output *out, const json_t *owner)
{
    return out->binary + whole(item(out->root, "bufferViews", whole(owner, "bufferView")), "byteOffset") +
           whole(owner, "byteOffset");
}

static ref_quat numbers(const json_t *object, const char *key, ref_quat fallback)
{
    double v[4];
    for (size_t i = 0; i < 4; i++) v[i] = json_number_value(item(object, key, i));
    return json_object_get(object, key) ? (ref_quat){v[0], v[1], v[2], v[3]} : fallback;
}

/* At the end of the animation. */
static ref_quat property(const output *out, size_t node, const char *path, ref_quat fallback)
{
    const json_t *const animation = item(out->root, "animations", 0);
    for (size_t i = 0; i < count(animation, "channels"); i++) {
        const json_t *const channel = item(animation, "channels", i), *const target =
                                                                          json_object_get(channel, "target");
        if (whole(target, "node") != node || strcmp(json_string_value(json_object_get(target, "path")), path) != 0)
            continue;
        const json_t *const values =
            item(out->root, "accessors", whole(item(animation, "samplers", whole(channel, "sampler")), "output"));
        const size_t size = (*path == 'r' ? 4 : 3) * sizeof(float);
        float v[4] = {0};
        memcpy(v, data_of(out, values) + (whole(values, "count") - 1) * size, size);
        return (ref_quat){v[0], v[1], v[2], v[3]};
    }
    return numbers(item(out->root, "nodes", node), path, fallback);
}

static size_t parent_of(const output *out, size_t node)
{
    for (size_t i = 0; i < count(out->root, "nodes"); i++)
        for (size_t k = 0; k < count(item(out->root, "nodes", i), "children"); k++)
            if ((size_t)json_integer_value(item(item(out->root, "nodes", i), "children", k)) == node) return i;
    return SIZE_MAX;
}

static ref_vec in_world(const output *out, size_t node, ref_vec p)
{
    for (; node != SIZE_MAX; node = parent_of(out, node)) {
        const ref_quat t = property(out, node, "translation", (ref_quat){0}),
                       s = property(out, node, "scale", (ref_quat){1, 1, 1, 0});
        p = ref_rotate(property(out, node, "rotation", (ref_quat){0, 0, 0, 1}),
                       (ref_vec){p.x * s.x, p.y * s.y, p.z * s.z});
        p = ref_add(p, (ref_vec){t.x, t.y, t.z});
    }
    return p;
}

/* A point of the node ends where the body has carried it, from `offset` in the body's axes. */
static void expect_carried(const output *out, size_t body, size_t node, ref_vec point, ref_vec offset)
{
    const json_t *const state = item(out->bodies, "bodies", body);
    const ref_quat p = numbers(state, "position", (ref_quat){0});
    const ref_vec turned = ref_rotate(numbers(state, "rotation", (ref_quat){0}), offset);
    EXPECT_XYZ(in_world(out, node, point), p.x + turned.x, p.y + turned.y, p.z + turned.z, 1e-4);
}

Test(export_glb, a_built_in_scene_has_a_mesh_and_a_track_for_each_body)
{
    const output out = export_run("billiards", "30");
    const json_t *const animation = item(out.root, "animations", 0);
    cr_expect_eq(count(out.root, "nodes"), 21);
    cr_expect_eq(count(animation, "channels"), 2 * 16);
    const json_t *const times = item(out.root, "accessors", whole(item(animation, "samplers", 0), "input"));
    cr_expect_eq(whole(times, "count"), 31);
    cr_expect_float_eq(json_number_value(item(times, "max", 0)), 0.5, 1e-6);
    for (size_t i = 0; i < 21; i++) {
        cr_expect_not_null(json_object_get(item(out.root, "nodes", i), "mesh"));
        expect_carried(&out, i, i, (ref_vec){1, 2, 3}, (ref_vec){1, 2, 3});
    }
    release(out);
}

Test(export_glb, colliders_of_one_shape_and_scale_share_a_mesh)
{
#define OVAL(x, height) "{'translation':[" #x ",0,0],'scale':[1," #height ",1]," BALL "}"
    const output out = export_text(NODES(OVAL(0, 2) "," OVAL(2, 3) "," OVAL(4, 2)), "0");
    cr_expect_eq(count(out.root, "meshes"), 2);
    release(out);
}

#define TUMBLING(spin) PHYSICS("'motion':{'angularVelocity':[" spin "]}")
#define TILTED "'translation':[1,2,3],'rotation':[0,0,0.6,0.8],"

Test(export_glb, bodies_move_rightly_below_mirrored_stretched_and_moving_parents)
{
    const char *const text = NODES("{'scale':[2,-2,2],'children':[1]," TUMBLING(
        "1,2,3") "},"
                 "{" TILTED "'scale':[1,3,1],'children':[2]," TUMBLING("3,0,1") "},"
                                                                                "{" TILTED TUMBLING("0,-2,1") "}");
    const output start = export_text(text, "0"), end = export_text(text, "30");
    cr_expect_eq(parent_of(&end, 1), 0);
    const ref_vec point = {1, -2, 3};
    EXPECT_XYZ(in_world(&start, 2, point), -10.032, -14.176, 18, 1e-4);
    for (size_t i = 0; i < 3; i++) {
        const ref_quat rotation = numbers(item(start.bodies, "bodies", i), "rotation", (ref_quat){0});
        expect_carried(&end, i, i, point,
                       ref_unrotate(rotation, ref_sub(in_world(&start, i, point), in_world(&start, i, (ref_vec){0}))));
    }
    release(start);
    release(end);
}

Test(export_glb, keeps_the_inputs_meshes_materials_and_other_animation_but_not_its_physics)
{
    const output out = export_run(CAROM_SOURCE_ROOT "/tests/tools/data/lift.gltf", "20");
    cr_expect_eq(count(out.root, "meshes"), 1);
    cr_expect_str_eq(json_string_value(json_object_get(item(out.root, "materials", 0), "name")), "Brass");
    cr_expect(json_is_integer(json_object_get(item(out.root, "nodes", 1), "mesh")));
    const float corners[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    cr_expect_eq(memcmp(data_of(&out, item(out.root, "accessors", 0)), corners, sizeof corners), 0);
    cr_expect_eq(count(out.root, "buffers"), 1);
    cr_expect_eq(count(out.root, "animations"), 1);
    EXPECT_XYZ(property(&out, 0, "translation", (ref_quat){0}), 0, 1 / 6.0, 0, 1e-5);
    EXPECT_XYZ(property(&out, 2, "rotation", (ref_quat){0}), 0, 0.6, 0, 1e-6);
    char *const text = json_dumps(out.root, 0);
    cr_expect(!strstr(text, "KHR_") && !strstr(text, "uri"));
    free(text);
    release(out);
}

Test(export_glb, embeds_images_and_does_without_those_that_are_lost)
{
    const output out = export_text(
        FILE_OF("{" BALL "}", SHAPES, "",
                ",'images':[{'uri':'lost.png'},{'uri':'data:;base64,/9j/4A=='},{'uri':'scene.gltf'}],"
                "'textures':[{'source':0},{'source':1},{'source':2}],'materials':[{'normalTexture':{'index':1},"
                "'emissiveTexture':{'index':2},'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]"),
        "1");
    expect_text(out.warnings, "warning: some of its images cannot be read");
    const json_t *const material = item(out.root, "materials", 0), *const image = item(out.root, "images", 1);
    cr_expect(json_object_get(material, "normalTexture") && !json_object_get(material, "emissiveTexture"));
    cr_expect_eq(json_object_size(json_object_get(material, "pbrMetallicRoughness")), 0);
    cr_expect_str_eq(json_string_value(json_object_get(image, "mimeType")), "image/jpeg");
    cr_expect_eq(memcmp(data_of(&out, image), "\xFF\xD8\xFF\xE0", 4), 0);
    release(out);
}

Test(export_glb, refuses_before_the_run_what_it_cannot_write)
{
    char text[] = FILE_OF("{" BALL "}", SHAPES, "", ",'buffers':[{'uri':'lost.bin','byteLength':4}]");
    swap_quotes(text);
    const scratch_file file = write_scratch_file("scene.glb", text, strlen(text));
    const scratch_file other = write_scratch_file("run.glb", "", 0);
    expect_text(CAROM("run", file.path, "-o", file.path)->err, "it is the scene's own file");
    expect_text(CAROM("run", file.path, "-o", other.path)->err, "buffers[0].uri: ");
    expect_text(CAROM("run", "mixed", "--steps", "4000000", "-o", other.path)->err, "limit of 2 GiB");
    expect_text(CAROM("run", "cradle", "--steps", "4000001", "-o", other.path)->err, "limit of 4 million steps");
    remove_scratch_file(&file);
    remove_scratch_file(&other);
}
