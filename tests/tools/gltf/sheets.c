/* Flat boxes, cylinders and hulls, and meshes whose compression has a fallback. */
#include "text.h"

/* A square of 2 m in the plane y = 0, as a strip, and a triangle in the plane x + y + z = 1. */
static const float corners[7][3] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, -1}, {1, 0, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

#define POINTS(offset, count) \
    "{'bufferView':0,'byteOffset':" #offset ",'componentType':5126,'count':" #count ",'type':'VEC3'}"
#define DATA(primitive, view, buffer)                                                                  \
    ",'buffers':[{'byteLength':84" buffer "}],'bufferViews':[{'buffer':0,'byteLength':84" view "}],"   \
    "'accessors':[" POINTS(0, 4) "," POINTS(48, 3) ",{'componentType':5126,'count':4,'type':'VEC3'}]," \
                                                   "'meshes':[{'primitives':[{'mode':5," primitive "}]}]"
#define AT(accessor) "'attributes':{'POSITION':" #accessor "}"
#define HULL "'mesh':0,'convexHull':true"
#define FLOOR(scale, geometry, shape, data)                                                        \
    FILE_OF("{'translation':[0.2,1,0]," BALL "},{'translation':[%g,1,0]," BALL "},{'scale':" scale \
            "," PHYSICS("'collider':{'geometry':{" geometry "}}") "}",                             \
            "{'type':'sphere'}" shape, "", data)

/* One ball lands on the floor, and another passes its edge. */
static void expect_floor(const char *format, double edge, double tolerance)
{
    char text[1500];
    snprintf(text, sizeof text, format, edge + 0.6);
    scene s = try_glb(text, corners, sizeof corners);
    cr_assert(scene_is_good(&s), "%s", s.error);
    step_scene(&s, 60);
    EXPECT_XYZ(node_state(&s, 0).position, 0.2, 0.5, 0, tolerance);
    cr_expect_lt(node_state(&s, 1).position.y, -3);
    scene_close(&s);
}

Test(gltf_sheets, a_flat_floor_holds_at_its_plane_whatever_its_scale)
{
    expect_floor(FLOOR("[1,1,1]", HULL, "", DATA(AT(0), "", "")), 1, 2e-3);
    expect_floor(FLOOR("[40,40,-40]", HULL, "", DATA(AT(0), "", "")), 40, 3e-3);
    expect_floor(FLOOR("[500,0,500]", HULL, "", DATA(AT(0), "", "")), 500, 0.03);
    expect_floor(FLOOR("[40,40,40]", "'shape':1", ",{'type':'box','box':{'size':[2,0,2]}}", ""), 40, 2e-3);
    expect_floor(FLOOR("[4,0,4]", "'shape':1", ",{'type':'box'}", ""), 2, 2e-3);
    expect_floor(FLOOR("[8,8,8]", "'shape':1", ",{'type':'cylinder','cylinder':{'height':0}}", ""), 2, 2e-3);
}

Test(gltf_sheets, a_slanted_hull_is_thickened_along_its_normal)
{
    scene s =
        try_glb(FILE_OF("{" PHYSICS("'motion':{},'collider':{'geometry':{" HULL "}}") "}", "", "", DATA(AT(1), "", "")),
                corners, sizeof corners);
    cr_assert(scene_is_good(&s), "%s", s.error);
    cr_expect_float_eq(node_mass(&s, 0).mass, sqrt(3) / 2, 1e-3, "1 mm of water on its area");
    EXPECT_XYZ(node_mass(&s, 0).centre, 1 / 3.0, 1 / 3.0, 1 / 3.0, 1e-5);
    scene_close(&s);
}

Test(gltf_sheets, a_body_with_one_zero_scale_keeps_its_rotation)
{
    EXPECT_XYZ(
        state_after(NODES("{'scale':[1,0,1],'rotation':[0.6,0,0,0.8]," PHYSICS("'motion':{}," COLLIDER(1, "")) "}"), 0)
            .rotation,
        0.6, 0, 0, 1e-6);
}

Test(gltf_sheets, compressed_data_is_read_from_its_fallback_or_refused)
{
#define DRACO ",'extensions':{'KHR_draco_mesh_compression':{}}"
#define MESHOPT ",'extensions':{'EXT_meshopt_compression':{}}"
#define MESH_FLOOR(data) FLOOR("[1,1,1]", "'mesh':0", "", data)
#define MESH_ALONE(data) FILE_OF("{" PHYSICS("'collider':{'geometry':{'mesh':0}}") "}", "", "", data)
    expect_floor(MESH_FLOOR(DATA(AT(0) DRACO, "", "")), 1, 2e-3);
    expect_floor(MESH_FLOOR(DATA(AT(0), MESHOPT, "")), 1, 2e-3);
    expect_refusal(try_glb(MESH_ALONE(DATA(AT(2) DRACO, "", "")), corners, sizeof corners), "Draco");
    expect_refusal(try_glb(MESH_ALONE(DATA(AT(0), MESHOPT, MESHOPT)), corners, sizeof corners), "meshopt");
}
