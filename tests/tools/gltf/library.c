/* carom-gltf's public calls. */
#include "text.h"

#include <carom/gltf.h>
#include <errno.h>
#include <fenv.h>
#include <jansson.h>

#define DATA CAROM_SOURCE_ROOT "/tests/tools/data/"
#define OK(call) cr_assert_eq(call, CAROM_OK, "%s", carom_gltf_last_error())
#define HELD ",'physicsJoints':[{'limits':[{'linearAxes':[1],'min':-9},{'linearAxes':[1],'max':9}]}]"
#define CART(more)                                                                                                     \
    FILE_OF(                                                                                                           \
        "{'name':'Cart','translation':[1,0,0],'children':[1,2]," PHYSICS(                                              \
            "'motion':{'linearVelocity':[2,0,0],'inertiaDiagonal':[0,0,0]}") "},"                                      \
                                                                             "{'name':'Part'," PHYSICS(COLLIDER(       \
                                                                                 0,                                    \
                                                                                 "") ",'trigger':{'geometry':{'"       \
                                                                                     "shape':1}}") "},"                \
                                                                                                   "{'name':'"         \
                                                                                                   "Part'"             \
                                                                                                   "," PHYSICS(        \
                                                                                                       "'joint':"      \
                                                                                                       "{'"            \
                                                                                                       "connecte"      \
                                                                                                       "dNode':"       \
                                                                                                       "3,'"           \
                                                                                                       "joint':"       \
                                                                                                       "0}") "},"      \
                                                                                                             "{}"      \
                                                                                                             ",{"      \
                                                                                                             "'n"      \
                                                                                                             "am"      \
                                                                                                             "e'"      \
                                                                                                             ":'"      \
                                                                                                             "Sp"      \
                                                                                                             "ar"      \
                                                                                                             "e'"      \
                                                                                                             "," BALL  \
                                                                                                             "}" more, \
        SHAPES, "'physicsMaterials':[]" HELD, ",'scenes':[{'nodes':[0,3]}]")

static carom_world *world;

static void create_world(void)
{
    const carom_world_def def = carom_world_def_default();
    cr_assert_eq(carom_world_create(&def, &world), CAROM_OK);
}

static void destroy_world(void) { carom_world_destroy(world); }

TestSuite(gltf_library, .init = create_world, .fini = destroy_world);

/* The bytes are gone when it returns. */
static carom_status load(const char *text, const carom_gltf_def *def, carom_gltf **gltf)
{
    char copy[2000];
    const size_t size = (size_t)snprintf(copy, sizeof copy, "%s", text);
    swap_quotes(copy);
    return carom_gltf_load_memory(world, copy, size, def, gltf);
}

static carom_body_state state_of(const carom_gltf *gltf, uint32_t index)
{
    carom_gltf_node node;
    carom_body_state state;
    OK(carom_gltf_get_node(gltf, index, &node));
    OK(carom_body_get_state(world, node.body, &state));
    return state;
}

static carom_world_stats stats_now(void)
{
    carom_world_stats stats;
    OK(carom_world_get_stats(world, &stats));
    return stats;
}

Test(gltf_library, nodes_give_what_they_became_by_index_and_by_name)
{
    carom_gltf *gltf;
    carom_gltf_node cart, part, joint, spare;
    OK(load(CART(""), NULL, &gltf));
    cr_expect_eq(carom_gltf_node_count(gltf), 5);
    OK(carom_gltf_find_node(gltf, "Cart", &cart));
    OK(carom_gltf_find_node(gltf, "Part", &part));
    OK(carom_gltf_get_node(gltf, 2, &joint));
    OK(carom_gltf_get_node(gltf, 4, &spare));
    cr_expect(cart.index == 0 && cart.body_node == 0 && cart.parent == CAROM_GLTF_NO_NODE && !cart.collider.bits);
    cr_expect(part.index == 1 && part.body_node == 0 && part.parent == 0 && part.body.bits == cart.body.bits);
    cr_expect(carom_collider_exists(world, part.collider) && carom_collider_exists(world, part.trigger));
    cr_assert_eq(joint.joint_count, 2);
    cr_expect(carom_joint_exists(world, joint.joints[0]) && carom_joint_exists(world, joint.joints[1]));
    cr_expect_str_eq(spare.name, "Spare");
    cr_expect(!spare.body.bits && spare.body_node == CAROM_GLTF_NO_NODE);
    cr_expect_eq(carom_gltf_find_node(gltf, "Spare", &spare), CAROM_INVALID_ARGUMENT);
    expect_text(carom_gltf_last_error(), "no node in the scene is named \"Spare\"");
    carom_gltf_destroy(gltf);
    cr_expect(carom_body_exists(world, cart.body));
}

Test(gltf_library, copies_are_placed_and_unloaded_apart)
{
    carom_gltf *first, *second;
    carom_gltf_def def = carom_gltf_def_default();
    def.pose = (carom_pose){{0, 20, 0}, {0, 3, 0, 3}};
    OK(load(CART(""), NULL, &first));
    OK(load(CART(""), &def, &second));
    OK(carom_gltf_unload(world, first));
    OK(carom_gltf_unload(world, first));
    cr_expect(stats_now().body_count == 1 && stats_now().collider_count == 2 && stats_now().joint_count == 2);
    EXPECT_XYZ(state_of(second, 0).position, 0, 20, -1, 1e-6);
    EXPECT_XYZ(state_of(second, 0).linear_velocity, 0, 0, -2, 1e-6);
    for (int i = 0; i < 120; i++) OK(carom_world_step(world, 1.0f / 60));
    cr_expect_float_eq(state_of(second, 0).position.y, 11, 0.01, "the joint's end on the world moved too");
    carom_gltf_destroy(first);
    carom_gltf_destroy(second);
}

static size_t save(char *bytes, size_t capacity)
{
    size_t size;
    OK(carom_world_save(world, bytes, capacity, &size));
    return size;
}

Test(gltf_library, a_bad_file_leaves_every_byte_of_the_world)
{
    static char before[1 << 16], after[sizeof before];
    carom_gltf *good, *bad;
    OK(load(CART(""), NULL, &good));
    const size_t size = save(before, sizeof before);
    /* This fails last of all, in the core library, when bodies, colliders and a joint exist. */
    bad = good;
    cr_expect_eq(load(FILE_OF("{" PHYSICS("'motion':{},'joint':{'connectedNode':1,'joint':0}," COLLIDER(0, "")) "},{}",
                              SHAPES, "'physicsJoints':[{'limits':[{'linearAxes':[0,1],'max':-1}]}]", ""),
                      NULL, &bad),
                 CAROM_INVALID_ARGUMENT);
    expect_text(carom_gltf_last_error(), "physicsJoints[0].limits[0]: ");
    cr_expect_null(bad);
    cr_expect_eq(load("{'extensionsRequired':['ACME_wind']}", NULL, &bad), CAROM_UNSUPPORTED);
    cr_expect_eq(carom_gltf_load_file(world, DATA "lost.glb", NULL, &bad), CAROM_INVALID_ARGUMENT);
    expect_text(carom_gltf_last_error(), "No such file");
    cr_assert_eq(save(after, sizeof after), size);
    cr_expect_arr_eq(before, after, size);
    carom_gltf_destroy(good);
}

static void *allocate_until_spent(void *budget, size_t bytes, size_t alignment)
{
    return (*(int *)budget)-- > 0 ? aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment) : NULL;
}

static void release(void *budget, void *memory, size_t bytes)
{
    (void)budget, (void)bytes;
    free(memory);
}

Test(gltf_library, nothing_is_left_when_the_world_runs_out_of_memory)
{
    static int budget;
    const carom_allocator allocator = {&budget, allocate_until_spent, release};
    carom_world_def def = carom_world_def_default();
    def.allocator = &allocator;
    carom_gltf *gltf = NULL;
    int allowed = 0;
    for (; !gltf; allowed++) {
        destroy_world();
        budget = 1000;
        OK(carom_world_create(&def, &world));
        budget = allowed;
        const carom_status status = load(CART(""), NULL, &gltf);
        cr_assert_eq(status, gltf ? CAROM_OK : CAROM_OUT_OF_MEMORY);
        if (!gltf) cr_assert_eq(stats_now().body_count + stats_now().collider_count + stats_now().joint_count, 0);
    }
    cr_expect_gt(allowed, 3);
    carom_gltf_destroy(gltf);
}

static int parser_budget;

static void *allocate_for_parser(size_t bytes)
{
    if (parser_budget-- > 0) return malloc(bytes);
    errno = ENOMEM;
    return NULL;
}

Test(gltf_library, a_good_file_is_not_blamed_when_the_parser_runs_out_of_memory)
{
    json_set_alloc_funcs(allocate_for_parser, free);
    carom_gltf *gltf = NULL;
    int allowed = 0;
    for (; !gltf; allowed++) {
        parser_budget = allowed;
        const carom_status status = load(CART(""), NULL, &gltf);
        cr_assert_eq(status, gltf ? CAROM_OK : CAROM_OUT_OF_MEMORY, "%s", carom_gltf_last_error());
    }
    cr_expect_gt(allowed, 50);
    carom_gltf_destroy(gltf);
}

Test(gltf_library, gravity_is_set_unless_it_is_to_be_kept)
{
    const char *const text =
        "{'nodes':[{" PHYSICS("'motion':{}") "}],'extensions':{'OMI_physics_gravity':{'gravity':2}}}";
    carom_gltf_def def = carom_gltf_def_default();
    for (int keeps = 1; keeps >= 0; keeps--) {
        carom_gltf *gltf;
        carom_vec3 gravity;
        def.flags = keeps ? CAROM_GLTF_KEEP_GRAVITY : 0;
        OK(load(text, &def, &gltf));
        OK(carom_world_get_gravity(world, &gravity));
        EXPECT_XYZ(gravity, 0, keeps ? -9.81 : -2, 0, 1e-6);
        carom_gltf_destroy(gltf);
    }
}

Test(gltf_library, bytes_open_files_only_in_a_given_folder_and_animation_follows_the_pose)
{
    const float keys[] = {0, 1, 0, 0, 0, 4, 0, 0};
    const scratch_file file = write_scratch_file("keys.bin", keys, sizeof keys);
    const char *const text = FILE_OF(
        "{" BALL "}", SHAPES, "",
        ",'buffers':[{'byteLength':32,'uri':'keys.bin'}],'bufferViews':[{'buffer':0,'byteLength':32}],'accessors':["
        "{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"
        "{'bufferView':0,'componentType':5126,'count':2,'type':'VEC3','byteOffset':8}],'animations':[{"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}],'samplers':[{'input':0,'output':1}]}]");
    carom_gltf *gltf;
    carom_gltf_def def = carom_gltf_def_default();
    cr_expect_eq(load(text, &def, &gltf), CAROM_INVALID_ARGUMENT);
    expect_text(carom_gltf_last_error(), "buffers[0].uri: names a file, but no folder was given");
    def.folder = file.folder;
    def.pose.position.y = 7;
    OK(load(text, &def, &gltf));
    remove_scratch_file(&file);

    OK(carom_gltf_animate(world, gltf, 0, 0.25f));
    OK(carom_world_step(world, 0.25f));
    EXPECT_XYZ(state_of(gltf, 0).position, 1, 7, 0, 1e-5);
    OK(carom_gltf_unload(world, gltf));
    OK(carom_gltf_animate(world, gltf, 0.25, 0.25f));
    carom_gltf_destroy(gltf);
}

Test(gltf_library, the_hosts_rounding_mode_changes_nothing_and_is_kept)
{
    const int modes[] = {FE_TONEAREST, FE_UPWARD};
    uint64_t hashes[2];
    for (size_t i = 0; i < 2; i++) {
        carom_gltf *gltf;
        destroy_world();
        create_world();
        fesetround(modes[i]);
        OK(carom_gltf_load_file(world, DATA "lift.gltf", NULL, &gltf));
        cr_expect_eq(fegetround(), modes[i]);
        OK(carom_world_get_hash(world, &hashes[i]));
        carom_gltf_destroy(gltf);
    }
    cr_expect_eq(hashes[0], hashes[1]);
}

static void expect_invalid(carom_status status, const char *message)
{
    cr_expect_eq(status, CAROM_INVALID_ARGUMENT, "%s", message);
    expect_text(carom_gltf_last_error(), message);
}

Test(gltf_library, bad_arguments_are_named)
{
    carom_gltf *gltf;
    carom_gltf_node node;
    expect_invalid(carom_gltf_load_file(NULL, "a", NULL, &gltf), "carom_gltf_load_file: world is NULL");
    expect_invalid(carom_gltf_load_file(world, NULL, NULL, &gltf), "path is NULL");
    expect_invalid(carom_gltf_load_file(world, "a", NULL, NULL), "gltf is NULL");
    expect_invalid(carom_gltf_load_memory(world, NULL, 1, NULL, &gltf), "bytes is NULL");
    expect_invalid(carom_gltf_load_memory(world, "", 0, NULL, &gltf), "size is 0");
    const uint32_t size = sizeof(carom_gltf_def);
    expect_invalid(load(CART(""), &(carom_gltf_def){0}, &gltf), "def.size is wrong");
    expect_invalid(load(CART(""), &(carom_gltf_def){.size = size, .flags = 2}, &gltf), "def.flags");
    expect_invalid(load(CART(""), &(carom_gltf_def){.size = size}, &gltf), "def.pose.rotation");
    expect_invalid(load(CART(""), &(carom_gltf_def){.size = size, .pose.position.z = NAN}, &gltf), "def.pose.position");
    cr_expect_eq(stats_now().body_count, 0);

    OK(load(CART(""), NULL, &gltf));
    expect_invalid(carom_gltf_get_node(gltf, 5, &node), "index is past the last node");
    expect_invalid(carom_gltf_get_node(gltf, 0, NULL), "node is NULL");
    expect_invalid(carom_gltf_find_node(gltf, NULL, &node), "name is NULL");
    expect_invalid(carom_gltf_animate(world, gltf, NAN, 0.1f), "seconds is not finite");
    expect_invalid(carom_gltf_animate(world, gltf, 0, -1), "dt must be from 0 to 1");
    expect_invalid(carom_gltf_unload(world, NULL), "gltf is NULL");
    carom_gltf_destroy(gltf);
}
