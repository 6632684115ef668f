/* Files as Blender's add-on writes them, which must move as they do in Blender. */
#include "text.h"

#define FROM_BLENDER(nodes, shapes, tables, more)                                                  \
    "{'asset':{'generator':'Khronos glTF Blender I/O v4.3.47'},'nodes':[" nodes "],'extensions':{" \
    "'KHR_implicit_shapes':{'shapes':[" shapes "]},'KHR_physics_rigid_bodies':{" tables "}}" more "}"
#define BOUNDS(min, max) \
    ",'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'accessors':[{'min':" min ",'max':" max "}]"
#define FITTED(scale, shape, min, max) \
    FROM_BLENDER("{'mesh':0,'scale':" scale "," BALL "}", shape, "", BOUNDS(min, max))
#define ROUND(type, height, bottom, top) \
    "{'type':'" type "','" type "':{'height':" #height ",'radiusBottom':" #bottom ",'radiusTop':" #top "}}"

static void expect_half_extents(const char *text, double x, double y, double z)
{
    scene s = open_text(text);
    carom_pos low, high;
    cr_assert_eq(carom_body_get_bounds(s.world, node_body(&s, 0), &low, &high), CAROM_OK);
    EXPECT_XYZ(high, x, y, z, 1e-5);
    EXPECT_XYZ(low, -x, -y, -z, 1e-5);
    scene_close(&s);
}

Test(gltf_blender, primitives_take_the_size_of_the_bounding_box)
{
    expect_half_extents(FITTED("[2,3,1]", "{'type':'sphere','sphere':{'radius':1.732}}", "[-1,-1,-1]", "[1,1,1]"), 2, 2,
                        2);
    expect_half_extents(FITTED("[1,3,1]", "{'type':'box','box':{'size':[2,4,2]}}", "[-1,0,-1]", "[1,2,1]"), 1, 3, 1);
    expect_half_extents(FITTED("[9,9,9]", "{'type':'box','box':{'size':[2,0,2]}}", "[-1,0,-1]", "[1,0,1]"), 9, 5e-4, 9);
    expect_half_extents(FITTED("[1,1,1]", ROUND("cylinder", 4, 1, 0), "[-1,0,-1]", "[1,2,1]"), 1, 1, 1);
    expect_half_extents(FITTED("[1,2,1]", ROUND("capsule", 4, 1, 1), "[-1,-3,-1]", "[1,3,1]"), 1, 5, 1);
}

Test(gltf_blender, a_size_that_the_author_set_is_kept)
{
    expect_half_extents(FITTED("[1,1,1]", ROUND("capsule", 3, 0.5, 0.5), "[-1,-3,-1]", "[1,3,1]"), 0.5, 2, 0.5);
    expect_half_extents(FITTED("[1,1,1]", "{'type':'sphere','sphere':{'radius':3}}", "[-1,-1,-1]", "[1,1,1]"), 3, 3, 3);
    expect_half_extents(FITTED("[1,1,1]", "{'type':'box'}", "[-1,-1,-1]", "[1,1,1]"), 0.5, 0.5, 0.5);
}

Test(gltf_blender, a_squat_capsule_is_a_sphere)
{
    expect_half_extents(FITTED("[1,1,1]", ROUND("capsule", -1.5, 1, 1), "[-1,-0.25,-1]", "[1,0.25,1]"), 1, 1, 1);
    expect_half_extents(FROM_BLENDER("{" BALL "}", ROUND("capsule", -1.5, 1, 1), "", ""), 1, 1, 1);
}

Test(gltf_blender, the_centre_of_mass_is_the_origin)
{
    scene s = open_text(
        FROM_BLENDER("{'children':[1]," PHYSICS("'motion':{}") "},{'translation':[2,0,0]," PHYSICS(COLLIDER(0, "")) "}",
                     SHAPES, "", ""));
    EXPECT_XYZ(node_mass(&s, 0).centre, 0, 0, 0, 0);
    scene_close(&s);
}

#define JOINT "'joint':{'connectedNode':0,'joint':0}"
#define JOINED(motion, limits)                                                                                   \
    FROM_BLENDER("{" PHYSICS("'motion':{'mass':1" motion "}," COLLIDER(0, "")) "},{" PHYSICS(JOINT) "}", SHAPES, \
                 "'physicsJoints':[{'limits':[" limits "]}]", "")
#define LOCKED(kind, axes) "{'" kind "Axes':" axes ",'min':0,'max':0},"
#define PIVOT LOCKED("linear", "[0,2,1]")

Test(gltf_blender, angles_are_clockwise_except_on_a_piston)
{
#define SPUN(limits) JOINED(",'angularVelocity':[4,0,0]", limits "{'angularAxes':[0],'min':-0.4,'max':1}")
    EXPECT_XYZ(state_after(SPUN(PIVOT LOCKED("angular", "[2,1]")), 60).rotation, sin(0.2), 0, 0, 2e-3);
    EXPECT_XYZ(
        state_after(SPUN(LOCKED("linear", "[1]") LOCKED("angular", "[1]") LOCKED("angular", "[2]")), 60).rotation,
        sin(0.2), 0, 0, 2e-3);
    EXPECT_XYZ(state_after(SPUN(LOCKED("angular", "[2,1]") LOCKED("linear", "[2,1]")), 60).rotation, sin(0.5), 0, 0,
               2e-3);
}

Test(gltf_blender, a_spring_acts_within_a_hard_range_and_a_reversed_range_is_free)
{
#define SPRUNG(min, max) JOINED("", "{'linearAxes':[1],'min':" #min ",'max':" #max ",'stiffness':49,'damping':14}")
    EXPECT_XYZ(state_after(SPRUNG(-1, 1), 120).position, 0, -9.81 / 49, 0, 2e-3);
    EXPECT_XYZ(state_after(SPRUNG(-0.1, 1), 120).position, 0, -0.1, 0, 2e-3);
    EXPECT_XYZ(state_after(JOINED("", "{'linearAxes':[1],'min':1,'max':-1}"), 60).linear_velocity, 0, -9.81, 0, 1e-3);
}

/* The body is stretched, and so its frame's rotation is askew. Nodes 3 and 4 hold constraints, and only 4 is here. */
Test(gltf_blender, a_joint_on_a_stretched_body_takes_the_rotation_of_its_constraint)
{
#define TURNED "'rotation':[0,0,0.31622777,0.94868330]"
    const char *const text = FROM_BLENDER(
        "{'scale':[4,1,1],'children':[1]," PHYSICS("'motion':{}," COLLIDER(
            1, "")) "},{" TURNED "},"
                    "{" TURNED "," PHYSICS(
                        "'joint':{'connectedNode':1,'joint':0}") "},"
                                                                 "{'translation':[0,0,0.01],'extensions':{}},{" TURNED
                                                                 ",'extensions':{}}",
        SHAPES, "'physicsJoints':[{'limits':[" LOCKED("angular", "[0,2,1]") "{'linearAxes':[2,1],'min':0,'max':0}]}]",
        "");
    const carom_body_state state = state_after(text, 60);
    EXPECT_XYZ(state.rotation, 0, 0, 0, 1e-4);
    EXPECT_XYZ(state.linear_velocity, -9.81 * 0.6 * 0.8, -9.81 * 0.6 * 0.6, 0, 5e-3);
}

/* A stretched flap on a turned hinge, as Blender 4.3 exported it. The place is where Blender has it after 2 s. */
Test(gltf_blender, an_exported_file_ends_as_in_blender)
{
    scene s = open_path(CAROM_SOURCE_ROOT "/tests/tools/data/blender_flap.gltf");
    step_scene(&s, 120);
    EXPECT_XYZ(node_state(&s, 3).position, 0.8245, 4.4433, 0.1013, 2e-3);
    scene_close(&s);
}
