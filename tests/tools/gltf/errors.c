/* Files that are broken or unsupported, and the forms in which a good file may be saved. */
#include "text.h"

#define NODE_0 "nodes[0].extensions.KHR_physics_rigid_bodies."
#define SHAPE_0 "extensions.KHR_implicit_shapes.shapes[0]."
#define WITH_PARTS(parts) NODES("{" PHYSICS(parts) "}")
#define WITH_SHAPE(shape) FILE_OF("{" BALL "}", shape, "", "")
#define WITH_ROOT(more) FILE_OF("{" BALL "},{'children':[0]}", SHAPES, "", more)
#define WITH_MATERIAL(material) \
    FILE_OF("{" PHYSICS(COLLIDER(0, ",'physicsMaterial':0")) "}", SHAPES, "'physicsMaterials':[" material "]", "")
#define WITH_FILTER(filter) \
    FILE_OF("{" PHYSICS(COLLIDER(0, ",'collisionFilter':0")) "}", SHAPES, "'collisionFilters':[" filter "]", "")

Test(gltf, what_is_unsupported_is_named)
{
    refused(WITH_SHAPE("{'type':'capsule','capsule':{'radius':1}}"), "older draft");
    refused(NODES("{'extensions':{'OMI_physics_body':{'type':'rigid'}}}"), "OMI_physics_body: this older draft");
    refused("{'extensions':{'MSFT_rigid_bodies':{}}}", "extensions.MSFT_rigid_bodies: this older draft");
    refused(
        WITH_ROOT(
            ",'animations':[{'channels':[{'target':{'path':'pointer','extensions':"
            "{'KHR_animation_pointer':{'pointer':'/nodes/0/extensions/KHR_physics_rigid_bodies/motion/mass'}}}}]}]"),
        "animations[0].channels[0].target: animation");
    refused("{'asset':{'version':'1.0'},'nodes':{}}", "asset.version: is \"1.0\"");
}

Test(gltf, a_file_that_needs_more_than_we_read_is_refused)
{
    refused("{'asset':{'version':'2.1','minVersion':'2.1'}}", "asset.minVersion: is \"2.1\"");
    refused(WITH_ROOT(",'extensionsRequired':['KHR_texture_basisu','ACME_wind']"),
            "extensionsRequired[1]: ACME_wind is not");
    refused(WITH_ROOT(",'extensionsRequired':['OMI_physics_cloth']"), "OMI_physics_cloth is not supported");
    refused(NODES("{'extensions':{'OMI_physics_shape':{'shape':0}}}"), "OMI_physics_shape: this older draft");
    scene s = open_text("{'asset':{'version':'2.7','minVersion':'2.0'},'extensionsUsed':['ACME_wind'],"
                        "'extensionsRequired':['KHR_lights_punctual','KHR_physics_rigid_bodies'],'nodes':[{" PHYSICS(
                            "'motion':{}") "}]}");
    cr_expect_eq(s.body_count, 1);
    scene_close(&s);
}

Test(gltf, a_wrong_value_is_named_by_its_path)
{
    refused("{'nodes':{}}", "nodes: is an object, but must be an array");
    refused(NODES("null"), "nodes[0]: is null, but must be an object");
    refused(NODES("{'name':7," BALL "}"), "nodes[0].name: is a number");
    refused(NODES("{'translation':[0,'1',0]}"), "nodes[0].translation[1]: is a string");
    refused(NODES("{'translation':[0,1]}"), "nodes[0].translation: must have 3 numbers, but has 2");
    refused(NODES("{'translation':[0,1e300,0]}"), "nodes[0].translation[1]: 1e+300 is too large");
    refused(NODES("{'translation':[0,1e20,0]," BALL "}"), "position.y");
    refused(NODES("{'rotation':[0,0,0,0]}"), "nodes[0].rotation: is a zero quaternion");
    refused(NODES("{'matrix':[1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}"), "nodes[0].matrix: must be in column order");
    refused(NODES("{'matrix':[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1],'scale':[2,2,2]}"), "nodes[0]: has both");
    refused(NODES("{'scale':[1,0,1]," PHYSICS(COLLIDER(0, "")) "}"), "is flattened");
    refused(NODES("{'scale':[1,0,0]," PHYSICS(COLLIDER(1, "")) "}"), "is flattened");
    refused(WITH_SHAPE("{'type':'box','box':{'size':[0,1,0]}}"), "is flattened");
    refused(WITH_SHAPE("{'type':'box','sphere':{'radius':2}}"),
            SHAPE_0 "type: is \"box\", but the sizes given are a sphere's");
    refused(WITH_SHAPE("{'type':'capsule','capsule':{'height':-1}}"), SHAPE_0 "capsule.height: is -1");
    refused(WITH_PARTS("'motion':[]"), NODE_0 "motion: is an array");
    refused(WITH_PARTS("'motion':{'mass':-1}"), NODE_0 "motion.mass: is -1");
    refused(WITH_PARTS("'motion':{'inertiaDiagonal':[1,-1,1]}"), NODE_0 "motion.inertiaDiagonal: must not");
    refused(WITH_PARTS("'motion':{'isKinematic':1}"), NODE_0 "motion.isKinematic: is a number");
    refused(WITH_PARTS("'collider':{'shape':0}"), NODE_0 "collider.geometry: is missing");
    refused(WITH_PARTS("'collider':{'geometry':{}}"), NODE_0 "collider.geometry.shape: is missing");
    refused(WITH_SHAPE("{}"), SHAPE_0 "type: is missing");
    refused(WITH_SHAPE("{'type':'to\\nrus'}"), SHAPE_0 "type: \"to?rus\" is not a known type");
    refused(WITH_SHAPE("{'type':'sphere','sphere':{'radius':0}}"), SHAPE_0 "sphere.radius: is 0");
    refused(WITH_SHAPE("{'type':'sphere','sphere':{'radius':1e-9}}"), SHAPE_0 "sphere: ");
    refused(WITH_SHAPE("{'type':'box','box':{'size':[1,1,-1]}}"), SHAPE_0 "box.size[2]: is -1");
    refused(WITH_MATERIAL("{'restitution':1.5}"), "physicsMaterials[0].restitution: is 1.5");
    refused(WITH_MATERIAL("{'staticFriction':-1}"), "physicsMaterials[0].staticFriction: is -1");
    refused(WITH_MATERIAL("{'frictionCombine':'max'}"), "physicsMaterials[0].frictionCombine: is \"max\"");
    refused(WITH_FILTER("{'collisionSystems':[1]}"), "collisionFilters[0].collisionSystems[0]: is a number");
    refused(WITH_FILTER("{'collideWithSystems':[],'notCollideWithSystems':[]}"), "collisionFilters[0]: has both");
}

Test(gltf, a_wrong_index_is_named_by_its_path)
{
    refused(WITH_PARTS(COLLIDER(3, "")), NODE_0 "collider.geometry.shape: index 3 is out of range: \"shapes\" has 3");
    refused(WITH_PARTS(COLLIDER(-1, "")), "index -1 is out of range");
    refused(WITH_PARTS(COLLIDER(0.5, "")), "must be a whole number");
    refused(WITH_MATERIAL(""), NODE_0 "collider.physicsMaterial: index 0");
    refused(WITH_FILTER(""), NODE_0 "collider.collisionFilter: index 0");
    refused(NODES("{'children':[1]}"), "nodes[0].children[0]: index 1");
    refused(WITH_ROOT(",'scene':0"), "scene: index 0");
    refused(WITH_ROOT(",'scenes':[{'nodes':[1,2]}]"), "scenes[0].nodes[1]: index 2");
}

Test(gltf, nodes_must_form_trees)
{
    refused(NODES("{'children':[0]}"), "nodes[0]: is its own ancestor");
    refused(NODES("{},{'children':[2]},{'children':[0,1]}"), "nodes[2]: is its own ancestor");
    refused(NODES("{'children':[1]},{'children':[2]},{'children':[1]}"), "nodes[2].children[0]: node 1 is a child of");
    refused(WITH_ROOT(",'scenes':[{'nodes':[0]}]"), "scenes[0].nodes[0]: node 0 is not a root");
}

Test(gltf, collision_systems_have_a_limit)
{
    char names[512] = "'0'", text[1024];
    for (int i = 1; i < 63; i++) snprintf(names + strlen(names), 8, ",'%d'", i);
    snprintf(text, sizeof text, WITH_FILTER("{'collisionSystems':[%s,'0']}"), names);
    scene s = open_text(text);
    scene_close(&s);
    snprintf(text, sizeof text, WITH_FILTER("{'collisionSystems':[%s,'63']}"), names);
    refused(text, "collisionSystems[63]: is one collision system more than the limit of 63");
}

Test(gltf, what_is_no_physics_file_says_so)
{
    refused("", "is empty");
    refused("{\n'nodes':[,]}", "is not valid JSON at line 2");
    refused("{'nodes':[{'name':'caf\xE9'}]}", "is not valid UTF-8");
    refused("\xFF\xFE{", "UTF-16");
    refused("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer");
    refused("[]", "is not glTF");
    refused("{}", "has no physics");
    refused(NODES("{'mesh':0}"), "has no physics");

    const char *const paths[][2] = {{CAROM_SOURCE_ROOT, "is a directory"},
                                    {CAROM_SOURCE_ROOT "/lost.glb", "No such file"},
                                    {"/dev/null", "is not a regular file"}};
    for (size_t i = 0; i < 3; i++) {
        const scene_recipe recipe = gltf_recipe(paths[i][0]);
        scene s;
        cr_expect_not(scene_open(&s, &recipe, SCENE_DEFAULT_OPTIONS));
        expect_refusal(s, paths[i][1]);
    }
}

#define GOOD_FILE NODES("{'name':'Kügel','translation':[1,2,3]," BALL "}")

static void expect_good_file(scene s)
{
    cr_assert(scene_is_good(&s), "%s", s.error);
    cr_expect_str_eq(s.bodies[0].name, "Kügel");
    EXPECT_XYZ(node_state(&s, 0).position, 1, 2, 3, 0);
    scene_close(&s);
}

typedef struct glb_file {
    char magic[4];
    uint32_t version, length, json_length;
    char json_type[4], json[400];
    uint32_t binary_length;
    char binary_type[4], binary[4];
} glb_file;

static glb_file good_glb(char padding)
{
    glb_file glb = {.magic = {'g', 'l', 'T', 'F'},
                    .version = 2,
                    .length = sizeof glb,
                    .json_length = sizeof glb.json,
                    .json_type = {'J', 'S', 'O', 'N'},
                    .json = GOOD_FILE,
                    .binary_length = sizeof glb.binary,
                    .binary_type = "BIN",
                    .binary = {'{', '{', '{', '{'}};
    swap_quotes(glb.json);
    const size_t length = strlen(glb.json);
    memset(glb.json + length, padding, sizeof glb.json - length);
    return glb;
}

Test(gltf, files_read_however_they_were_saved)
{
    expect_good_file(try_text("\xEF\xBB\xBF" GOOD_FILE "\r\n"));
    expect_good_file(try_text(NODES("{'name':'Kügel\\u0000','translation':[1,2,3]," BALL "}")));
    const glb_file spaces = good_glb(' '), zeros = good_glb('\0');
    expect_good_file(open_bytes("Szene für 球.GLB", &spaces, sizeof spaces));
    expect_good_file(open_bytes("binary.gltf", &zeros, sizeof zeros));
}

Test(gltf, a_broken_glb_is_refused)
{
    glb_file glb = good_glb(' ');
    for (size_t size = 4; size < sizeof glb; size++) expect_refusal(open_bytes("a.glb", &glb, size), "is truncated");
    glb.json_length = UINT32_MAX;
    expect_refusal(open_bytes("a.glb", &glb, sizeof glb), "runs past its end");
    glb.json_type[0] = 'B';
    expect_refusal(open_bytes("a.glb", &glb, sizeof glb), "first chunk is not JSON");
    glb.version = 1;
    expect_refusal(open_bytes("a.glb", &glb, sizeof glb), "version 1");
}
