/* Godot's dialect, where it differs from KHR's. */
#include "text.h"

#define BODY(parts) "'extensions':{'OMI_physics_body':{" parts "}}"
#define DYNAMIC(motion) "{" BODY("'motion':{'type':'dynamic'" motion "},'collider':{'shape':0}") "}"
#define OMI_FILE(nodes, shapes, tables, more) \
    "{'nodes':[" nodes "],'extensions':{'OMI_physics_shape':{'shapes':[" shapes "]}" tables "}" more "}"
#define SPHERE "{'type':'sphere'}"
#define FLOOR(collider) "{'translation':[0,-3,0],'scale':[9,1,9]," BODY("'collider':{'shape':1" collider "}") "}"
#define ON_FLOOR(shape) \
    OMI_FILE(DYNAMIC(",'inertiaDiagonal':[1e9,1e9,1e9]") "," FLOOR(""), shape ",{'type':'box'}", "", "")

Test(gltf_omi, shapes_have_their_own_defaults_and_godots_capsule_its_whole_height)
{
    const struct {
        const char *text;
        double depth;
    } rows[] = {
        {ON_FLOOR("{'type':'capsule'}"), 1},
        {ON_FLOOR("{'type':'cylinder'}"), 1},
        {ON_FLOOR("{'type':'capsule','capsule':{'height':1,'radiusTop':0.2,'radiusBottom':0.2}}"), 0.7},
        {ON_FLOOR("{'type':'capsule','capsule':{'height':1,'radius':0.2}}"), 0.5},
        {ON_FLOOR("{'type':'cylinder','cylinder':{'height':0.6,'radius':0.2}}"), 0.3},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        EXPECT_XYZ(state_after(rows[i].text, 60).position, 0, rows[i].depth - 2.5, 0, 5e-3);
}

Test(gltf_omi, mass_has_defaults_and_zero_inertia_comes_from_the_colliders)
{
#define OFF_CENTRE(motion)                                                                                \
    OMI_FILE("{'children':[1]," BODY("'motion':{" motion                                                  \
                                     "}") "},{'translation':[1,0,0]," BODY("'collider':{'shape':0}") "}", \
             SPHERE, "", "")
    scene s = open_text(OFF_CENTRE("'inertiaDiagonal':[0,0,0]"));
    cr_expect_eq(node_mass(&s, 0).mass, 1);
    EXPECT_XYZ(node_mass(&s, 0).centre, 0, 0, 0, 0);
    EXPECT_XYZ(node_mass(&s, 0).moments, 0.1, 0.1, 0.1, 1e-6);
    scene_close(&s);
    s = open_text(OFF_CENTRE("'mass':2,'inertiaDiagonal':[0,5,0]"));
    EXPECT_XYZ(node_mass(&s, 0).moments, 0.2, 5, 0.2, 1e-6);
    scene_close(&s);
}

Test(gltf_omi, the_type_says_how_a_body_moves)
{
#define OF_TYPE(type) OMI_FILE("{" BODY("'motion':{'type':'" type "','linearVelocity':[1,0,0]}") "}", "", "", "")
    EXPECT_XYZ(state_after(OF_TYPE("static"), 60).linear_velocity, 0, 0, 0, 0);
    EXPECT_XYZ(state_after(OF_TYPE("kinematic"), 60).linear_velocity, 1, 0, 0, 0);
    EXPECT_XYZ(state_after(OF_TYPE("dynamic"), 60).linear_velocity, 1, -9.81, 0, 1e-3);
    refused(OF_TYPE("rigid"), "OMI_physics_body.motion.type: is \"rigid\", but must be dynamic, static or kinematic");
}

Test(gltf_omi, a_collider_without_a_shape_groups_those_below)
{
    scene s = open_text(
        OMI_FILE("{'children':[1,2]," BODY("'collider':{'shape':-1}") "}," FLOOR(",'physicsMaterial':-1") "," FLOOR(""),
                 SPHERE ",{'type':'box'}", "", ""));
    cr_expect_eq(s.body_count, 1);
    cr_expect_eq(collider_count(&s), 2);
    scene_close(&s);
}

Test(gltf_omi, an_empty_list_is_no_filter_and_a_material_averages)
{
#define BOUNCY "{" BODY("'motion':{},'collider':{'shape':0,'physicsMaterial':0}") "}"
#define TABLES                                                                                        \
    ",'OMI_physics_body':{'collisionFilters':[{'collideWithSystems':[],'notCollideWithSystems':[]}]," \
    "'physicsMaterials':[{'restitution':1,'restitutionCombine':'maximum'},{}]}"
    const carom_body_state state = state_after(
        OMI_FILE(BOUNCY "," FLOOR(",'collisionFilter':0,'physicsMaterial':1"), SPHERE ",{'type':'box'}", TABLES, ""),
        42);
    const double landing = sqrt(2 * 2 / 9.81);
    EXPECT_XYZ(state.linear_velocity, 0, 9.81 * (landing / 2 - (0.7 - landing)), 0, 0.05);
}

#define JOINED(motion, joint, more)                                                                         \
    OMI_FILE(DYNAMIC(motion) ",{'extensions':{'OMI_physics_joint':{'connectedNode':0,'joint':0}}}", SPHERE, \
             ",'OMI_physics_joint':{'physicsJoints':[{" joint "}]}", more)
#define FROM_GODOT ",'asset':{'generator':'Godot Engine v4'}"

Test(gltf_omi, limits_take_each_axis_apart_and_both_kinds_at_once)
{
    const carom_body_state state =
        state_after(JOINED(",'linearVelocity':[3,0,-4],'angularVelocity':[0,3,0]",
                           "'limits':[{'linearAxes':[0,1,2],'angularAxes':[1],'min':-0.5,'max':1,'stiffness':-1}]", ""),
                    60);
    EXPECT_XYZ(state.position, 1, -0.5, -0.5, 2e-3);
    EXPECT_XYZ(state.rotation, 0, sin(0.5), 0, 2e-3);
}

Test(gltf_omi, godots_limits_are_hard_and_its_motors_need_no_damping)
{
#define HINGE                                                            \
    "'limits':[{'linearAxes':[0,1,2],'min':0,'max':0,'stiffness':0.3}]," \
    "'drives':[{'type':'angular','mode':'force','axis':2,'velocityTarget':2}]"
    cr_expect_lt(state_after(JOINED("", HINGE, ""), 60).position.y, -4);
    scene s = open_text(JOINED("", HINGE, FROM_GODOT));
    expect_text(s.warning, "taken as hard");
    step_scene(&s, 60);
    EXPECT_XYZ(node_state(&s, 0).position, 0, 0, 0, 2e-3);
    EXPECT_XYZ(node_state(&s, 0).angular_velocity, 0, 0, 2, 2e-3);
    scene_close(&s);
}

Test(gltf_omi, a_drive_needs_its_targets_and_a_negative_max_force_is_no_limit)
{
#define DRIVEN(drive)                                     \
    JOINED(",'gravityFactor':0,'linearVelocity':[2,0,0]", \
           "'drives':[{'type':'linear','mode':'force','axis':0," drive "}]", "")
    EXPECT_XYZ(state_after(DRIVEN("'velocityTarget':-1,'damping':50,'maxForce':-1"), 60).linear_velocity, -1, 0, 0,
               1e-3);
    EXPECT_XYZ(state_after(DRIVEN("'velocityTarget':2,'damping':5,'stiffness':90"), 60).position, 2, 0, 0, 1e-3);
    EXPECT_XYZ(state_after(DRIVEN("'damping':5,'stiffness':90"), 60).position, 2, 0, 0, 1e-3);
    EXPECT_XYZ(state_after(DRIVEN("'positionTarget':1,'damping':20,'stiffness':100"), 120).position, 1, 0, 0, 1e-3);
}

Test(gltf_omi, meshes_are_types_of_shape)
{
    scene s = open_path(CAROM_SOURCE_ROOT "/tests/tools/data/swing.gltf");
    cr_expect_eq(collider_count(&s), 3);
    step_scene(&s, 20);
    cr_expect_lt(node_state(&s, 2).position.y, 1.7);
    cr_expect_lt(worst_violation(&s, false), 2e-3);
    scene_close(&s);
    refused(OMI_FILE(DYNAMIC(""), "{'type':'convex','convex':{}}", "", ""), "shapes[0].convex.mesh: is missing");
}

Test(gltf_omi, gravity_is_read_for_the_scene_and_refused_for_a_volume)
{
#define GRAVITY "'OMI_physics_gravity':{'gravity':2,'direction':[1,0,0]}"
    EXPECT_XYZ(state_after(OMI_FILE(DYNAMIC(""), SPHERE, "," GRAVITY, ""), 60).linear_velocity, 2, 0, 0, 1e-4);
    refused(OMI_FILE("{'extensions':{" GRAVITY "}}", "", "", ""),
            "nodes[0].extensions.OMI_physics_gravity: gravity is");
}

Test(gltf_omi, gives_way_to_khr_with_a_warning)
{
    scene s = open_text(NODES(DYNAMIC("") ",{" BALL "}"));
    expect_text(s.warning, "both KHR and OMI");
    cr_assert_eq(s.body_count, 1);
    cr_expect_eq(s.bodies[0].node, 1);
    scene_close(&s);
}
