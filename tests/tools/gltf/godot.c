/* Files as Godot writes them, which must move as they do in Godot. */
#include "core/math.h"
#include "text.h"

#include <carom/gltf.h>

#define BODY(parts) "'extensions':{'OMI_physics_body':{" parts "}}"
#define FROM_GODOT(nodes, shapes, more)                          \
    "{'asset':{'generator':'Godot Engine v4.6'},'nodes':[" nodes \
    "],'extensions':{'OMI_physics_shape':{'shapes':[" shapes "]}}" more "}"
/* Nodes 0 and 1. */
#define RIGID(place, motion, shape_place)                             \
    "{'children':[1]," place BODY("'motion':{'type':'dynamic'" motion \
                                  "}") "},{" shape_place BODY("'collider':{'shape':0}") "}"
#define SPHERE(radius) "{'type':'sphere','sphere':{'radius':" #radius "}}"

Test(gltf_godot, velocities_are_in_the_scenes_axes)
{
    const carom_body_state state = state_after(
        FROM_GODOT(RIGID("'rotation':[0,0.6,0,0.8],", ",'linearVelocity':[1,2,3],'angularVelocity':[4,5,6]", ""),
                   SPHERE(1), ""),
        0);
    EXPECT_XYZ(state.linear_velocity, 1, 2, 3, 0);
    EXPECT_XYZ(state.angular_velocity, 4, 5, 6, 0);
}

static double moment_about(const carom_mass_def *mass, carom_vec3 axis)
{
    const carom_vec3 u = quat_rotate((carom_quat){-mass->axes.x, -mass->axes.y, -mass->axes.z, mass->axes.w}, axis);
    return vec3_dot(vec3_mul(u, u), mass->moments) / vec3_dot(u, u);
}

Test(gltf_godot, the_centre_of_mass_is_automatic_and_inertia_is_about_a_given_one)
{
    scene s = open_text(FROM_GODOT(RIGID("", "", "'translation':[2,0,1],"), SPHERE(1), ""));
    EXPECT_XYZ(node_mass(&s, 0).centre, 2, 0, 1, 1e-6);
    EXPECT_XYZ(node_mass(&s, 0).moments, 0.4, 0.4, 0.4, 1e-6);
    scene_close(&s);

    s = open_text(
        FROM_GODOT(RIGID("", ",'mass':2,'centerOfMass':[1,2,2]", ""), "{'type':'box','box':{'size':[6,3,3]}}", ""));
    const carom_mass_def mass = node_mass(&s, 0);
    EXPECT_XYZ(mass.centre, 1, 2, 2, 1e-6);
    /* The box's own moments are 3, 7.5 and 7.5. To them comes 2 kg times the squared distance from each axis. */
    cr_expect_float_eq(moment_about(&mass, (carom_vec3){1, 0, 0}), 3 + 2 * 8, 1e-4);
    cr_expect_float_eq(moment_about(&mass, (carom_vec3){0, 1, 0}), 7.5 + 2 * 5, 1e-4);
    cr_expect_float_eq(moment_about(&mass, (carom_vec3){1, 2, 2}), (3 + 8 * 7.5) / 9, 1e-4);
    scene_close(&s);
}

Test(gltf_godot, friction_is_1_without_a_material)
{
    const char *const text = FROM_GODOT(
        RIGID("'translation':[0,0.1,0],", ",'linearVelocity':[9,0,0]",
              "") ",{'translation':[0,-0.5,0]," BODY("'motion':{'type':'static'},'collider':{'shape':1}") "}",
        "{'type':'box','box':{'size':[2,0.2,2]}},{'type':'box','box':{'size':[40,1,40]}}", "");
    EXPECT_XYZ(state_after(text, 30).linear_velocity, 9 - 9.81 / 2, 0, 0, 0.02);
}

Test(gltf_godot, a_shape_that_it_cannot_export_is_named)
{
    refused(FROM_GODOT(RIGID("", "", ""), "{'':{},'type':''}", ""),
            "shapes[0].type: is empty, as Godot cannot export a WorldBoundaryShape3D");
}

/* Zero if the node has no trigger. */
static float trigger_radius(const scene *s, uint32_t index)
{
    carom_gltf_node node;
    carom_collider_def def;
    carom_shape_info info;
    cr_assert_eq(carom_gltf_get_node(s->script.state, index, &node), CAROM_OK);
    if (!node.trigger.bits) return 0;
    cr_assert_eq(carom_collider_get_def(s->world, node.trigger, &def), CAROM_OK);
    cr_assert_eq(carom_shape_get_info(def.shape, &info), CAROM_OK);
    return info.half_extents.x;
}

Test(gltf_godot, an_areas_shape_is_found_if_the_order_of_shapes_tells_it)
{
#define AREA(child) \
    ",{'children':[" #child "]," BODY("'trigger':{'nodes':[" #child "]}") "},{" BODY("'trigger':null") "}"
#define FIXED(shape) ",{" BODY("'motion':{'type':'static'},'collider':{'shape':" #shape "}") "}"
#define AREAS(shapes)                                                       \
    FROM_GODOT(RIGID("", "", "") AREA(3) FIXED(0) FIXED(2) AREA(7) AREA(9), \
               SPHERE(1) "," SPHERE(2) "," SPHERE(3) "," shapes, "")
    scene s = open_text(AREAS(SPHERE(4) "," SPHERE(5)));
    cr_expect(trigger_radius(&s, 3) == 2 && trigger_radius(&s, 7) == 4 && trigger_radius(&s, 9) == 5);
    cr_expect_null(s.warning);
    scene_close(&s);

    s = open_text(AREAS(SPHERE(4)));
    cr_expect(trigger_radius(&s, 3) == 2 && trigger_radius(&s, 7) == 0 && trigger_radius(&s, 9) == 0);
    expect_text(s.warning, "shapes of some areas");
    scene_close(&s);
}

Test(gltf_godot, the_reset_animation_does_not_play)
{
#define CLIP(name, input, output)                                                                        \
    "{'name':'" name                                                                                     \
    "','channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}],'samplers':[{'input':" #input \
    ",'output':" #output "}]}"
#define KEYS(offset, count, type) \
    "{'bufferView':0,'componentType':5126,'byteOffset':" #offset ",'count':" #count ",'type':'" type "'}"
#define ACCESSORS KEYS(0, 1, "SCALAR") "," KEYS(8, 1, "VEC3") "," KEYS(0, 2, "SCALAR") "," KEYS(8, 2, "VEC3")
    const float keys[] = {0, 1, 0, 0, 0, 0, 3, 0};
    scene s = try_glb(
        FROM_GODOT("{" BODY("'motion':{'type':'kinematic'}") "}", "",
                   ",'buffers':[{'byteLength':32}],'bufferViews':[{'buffer':0,'byteLength':32}],'accessors':[" ACCESSORS
                   "],"
                   "'animations':[" CLIP("RESET", 0, 1) "," CLIP("rise", 2, 3) "]"),
        keys, sizeof keys);
    step_scene(&s, 30);
    EXPECT_XYZ(node_state(&s, 0).position, 0, 1.5, 0, 1e-4);
    scene_close(&s);
}

Test(gltf_godot, a_glb_without_meshes_is_read_and_baked_despite_its_length)
{
    struct {
        char magic[4];
        uint32_t version, length, json_length;
        char json_type[4], json[400];
    } glb = {{'g', 'l', 'T', 'F'}, 2,
             sizeof glb + 8,       sizeof glb.json,
             {'J', 'S', 'O', 'N'}, FROM_GODOT(RIGID("", "", ""), SPHERE(1), ",'buffers':[{'byteLength':0}]")};
    swap_quotes(glb.json);
    const scratch_file file = write_scratch_file("scene.glb", &glb, sizeof glb),
                       out = write_scratch_file("out.glb", "", 0);
    const command_result *const result = CAROM("run", file.path, "--steps", "2", "-o", out.path);
    cr_expect_eq(result->status, 0, "%s", result->err);
    remove_scratch_file(&file);
    remove_scratch_file(&out);
    expect_refusal(open_bytes("cut.glb", &glb, sizeof glb - 4), "is truncated");
}

/* As Godot 4.6 exported it: a box with an area of 4 m on it falls through one of 3 m. */
Test(gltf_godot, an_exported_file_has_its_areas)
{
    scene s = open_path(CAROM_SOURCE_ROOT "/tests/tools/data/godot_areas.gltf");
    cr_expect(trigger_radius(&s, 4) == 1.5f && trigger_radius(&s, 9) == 2);
    step_scene(&s, 120);
    EXPECT_XYZ(node_state(&s, 6).position, 0, 0.5, 0, 2e-3);
    scene_close(&s);
}
