/* Shapes, meshes, accessors and buffers, in their less common forms. */
#include "text.h"

/* The corners of a tetrahedron: the origin, and one metre along each axis. */
#define CORNERS_IN_BASE64 "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/"
#define MOVING(geometry) PHYSICS("'motion':{},'collider':{'geometry':{" geometry "}}")
#define HULL MOVING("'mesh':0,'convexHull':true")
#define MESH MOVING("'mesh':0")
#define SHEARING_PARENT "{'scale':[1,2,1],'children':[0]}"

static void expect_solid(scene s, double volume, double x, double y, double z, double tolerance)
{
    cr_assert(scene_is_good(&s), "%s", s.error);
    const carom_mass_def mass = node_mass(&s, 0);
    cr_expect_float_eq(mass.mass / 1000, volume, tolerance * volume, "%g, not %g", mass.mass / 1000, volume);
    EXPECT_XYZ(quat_rotate(node_state(&s, 0).rotation, mass.centre), x, y, z, tolerance);
    scene_close(&s);
}

#define SOLID(transform, shape) open_text(FILE_OF("{" transform BALL "}", shape, "", ""))

Test(gltf_geometry, round_shapes_have_their_volume_and_centre)
{
    expect_solid(SOLID("'scale':[2,3,2],", "{'type':'cylinder'}"), CRM_PI * 0.25 * 1.5, 0, 0, 0, 1e-4);
    expect_solid(
        SOLID("'scale':[1,-1,1],", "{'type':'cylinder','cylinder':{'height':3,'radiusTop':0,'radiusBottom':1}}"),
        CRM_PI, 0, -0.75, 0, 1e-4);
    expect_solid(SOLID("", "{'type':'capsule','capsule':{'height':1,'radiusTop':3,'radiusBottom':1}}"), 36 * CRM_PI, 0,
                 0.5, 0, 1e-4);
    /* These become hulls, which lie just inside. */
    expect_solid(SOLID("'scale':[1,2,3],", "{'type':'sphere'}"), CRM_PI, 0, 0, 0, 0.07);
    expect_solid(SOLID("'scale':[1,1,3],", "{'type':'cylinder'}"), CRM_PI * 3 / 32, 0, 0, 0, 0.01);
}

Test(gltf_geometry, shear_keeps_the_drawn_shape)
{
#define TILTED "'rotation':[0,0,0.38268343,0.92387953],"
    expect_solid(open_text(NODES("{" TILTED BALL "}," SHEARING_PARENT)), CRM_PI / 3, 0, 0, 0, 0.07);
    /* A static diamond, twice as high as it is wide, supports a box on its tip. */
    scene s =
        open_text(NODES("{" TILTED PHYSICS(COLLIDER(1, "")) "}," SHEARING_PARENT ",{'translation':[0,2.5,0]," PHYSICS(
            "'motion':{'inertiaDiagonal':[0,0,0]}," COLLIDER(1, "")) "}"));
    step_scene(&s, 60);
    EXPECT_XYZ(node_state(&s, 2).position, 0, sqrt(2) + 0.5, 0, 0.01);
    scene_close(&s);
}

/* Where a sphere that falls towards the origin's plane is after a second. */
static double height_over_plane(const char *plane, const char *rotation, double x)
{
    char text[800];
    snprintf(text, sizeof text,
             FILE_OF("{'translation':[%g,1,0]," BALL "},{'scale':[2,2,2],'rotation':%s," PHYSICS(COLLIDER(1, "")) "}",
                     "{'type':'sphere'},{'type':'plane','plane':{%s}}", "", ""),
             x, rotation, plane);
    scene s = open_text(text);
    step_scene(&s, 60);
    const double height = node_state(&s, 0).position.y;
    scene_close(&s);
    return height;
}

Test(gltf_geometry, planes_have_their_size_and_sides)
{
    const char *const up = "[0,0,0,1]", *const down = "[1,0,0,0]";
    cr_expect_float_eq(height_over_plane("", up, 1e5), 0.5, 0.01);
    cr_expect_float_eq(height_over_plane("'sizeX':3", up, 2.9), 0.5, 0.01);
    cr_expect_lt(height_over_plane("'sizeX':3", up, 3.6), -3);
    cr_expect_lt(height_over_plane("'sizeX':3,'sizeZ':3", down, 0), -3);
    cr_expect_float_eq(height_over_plane("'doubleSided':true", down, 50), 0.5, 0.01);
}

/* One buffer holds the tetrahedron in several forms. */
typedef struct tetrahedron {
    float corners[4][3];
    float padded[4][4];
    int16_t quantised[4][4];
    uint32_t list[12];
    uint16_t strip[6];
    uint8_t fan[5], base[3];
    uint32_t not_a_number[3];
} tetrahedron;

static const tetrahedron data = {
    {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{9, 0, 0, 0}, {9, 1, 0, 0}, {9, 0, 1, 0}, {9, 0, 0, 1}},
    {{0, 0, 0, 9}, {-32768, 0, 0, 9}, {0, 32767, 0, 9}, {0, 0, 32767, 9}},
    {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
    {0, 2, 1, 3, 0, 2},
    {0, 2, 1, 3, 2},
    {1, 2, 3},
    {0x7FC00000},
};
_Static_assert(sizeof data == 224, "the offsets below count on it");

#define VIEW(offset, length, more) "{'buffer':0,'byteOffset':" #offset ",'byteLength':" #length more "}"
#define VIEWS VIEW(0, 224, "") "," VIEW(48, 64, ",'byteStride':16") "," VIEW(112, 32, ",'byteStride':8")
#define ACCESSOR(view, offset, type, count, more) \
    "{'bufferView':" #view ",'byteOffset':" #offset ",'componentType':" #type ",'count':" #count more "}"
#define VEC3 ",'type':'VEC3'"
#define SCALAR ",'type':'SCALAR'"
#define CORNERS ACCESSOR(0, 0, 5126, 4, VEC3)
/* Accessors 1 to 4. */
#define INDICES                        \
    ACCESSOR(0, 144, 5125, 12, SCALAR) \
    "," ACCESSOR(0, 192, 5123, 6, SCALAR) "," ACCESSOR(0, 204, 5121, 5, SCALAR) "," ACCESSOR(0, 209, 5121, 3, SCALAR)
#define PRIMITIVE(more) "{'attributes':{'POSITION':0}" more "}"
#define PLAIN_MESH "{'primitives':[" PRIMITIVE(",'indices':1") "]}"
#define TABLES(mesh, positions, views, buffer) \
    ",'meshes':[" mesh "],'accessors':[" positions "," INDICES "],'bufferViews':[" views "],'buffers':[" buffer "]"
#define WITH_MESH(nodes, mesh, positions) FILE_OF(nodes, "", "", TABLES(mesh, positions, VIEWS, "{'byteLength':224}"))
#define WITH_POSITIONS(positions) WITH_MESH("{" HULL "}", PLAIN_MESH, positions)
#define WITH_BUFFER(uri, length)  \
    FILE_OF("{" HULL "}", "", "", \
            TABLES(PLAIN_MESH, CORNERS, VIEW(0, 48, ""), "{'uri':'" uri "','byteLength':" #length "}"))

static scene open_glb(const char *text) { return try_glb(text, &data, sizeof data); }

static void expect_tetrahedron(scene s, double x, double y, double z)
{
    expect_solid(s, fabs(x * y * z) / 6, x / 4, y / 4, z / 4, 1e-4);
}

Test(gltf_geometry, lists_strips_and_fans_give_one_solid)
{
    expect_tetrahedron(open_glb(WITH_MESH("{" MESH "}", PLAIN_MESH, CORNERS)), 1, 1, 1);
    expect_tetrahedron(
        open_glb(WITH_MESH("{" MESH "}", "{'primitives':[" PRIMITIVE(",'indices':2,'mode':5") "]}", CORNERS)), 1, 1, 1);
    expect_tetrahedron(open_glb(WITH_MESH("{" MESH "}",
                                          "{'primitives':[" PRIMITIVE(",'indices':3,'mode':6") "," PRIMITIVE(
                                              ",'mode':1") "," PRIMITIVE(",'indices':4") "]}",
                                          CORNERS)),
                       1, 1, 1);
}

Test(gltf_geometry, accessors_may_be_strided_quantised_or_sparse)
{
    expect_tetrahedron(open_glb(WITH_POSITIONS(ACCESSOR(1, 4, 5126, 4, VEC3))), 1, 1, 1);
    expect_tetrahedron(open_glb(WITH_POSITIONS(ACCESSOR(2, 0, 5122, 4, VEC3 ",'normalized':true"))), -1, 1, 1);
#define SPARSE(count)                                                                                              \
    "{'componentType':5126,'count':" #count VEC3 ",'sparse':{'count':3,'values':{'bufferView':0,'byteOffset':12}," \
    "'indices':{'bufferView':0,'byteOffset':209,'componentType':5121}}}"
    expect_tetrahedron(open_glb(WITH_POSITIONS(SPARSE(4))), 1, 1, 1);
    expect_refusal(open_glb(WITH_POSITIONS(SPARSE(3))), "accessors[0].sparse.indices: item 2 is 3");
}

Test(gltf_geometry, meshes_take_any_scale_and_their_morph_weights)
{
#define MORPHED "{'weights':[0.5],'primitives':[" PRIMITIVE(",'indices':1,'targets':[{'POSITION':0}]") "]}"
    expect_tetrahedron(open_glb(WITH_MESH("{'scale':[2,-3,4]," MESH "}", PLAIN_MESH, CORNERS)), 2, -3, 4);
    expect_tetrahedron(open_glb(WITH_MESH("{'scale':[-2,3,4]," HULL "}", MORPHED, CORNERS)), -3, 4.5, 6);
    expect_solid(open_glb(WITH_MESH("{" TILTED "'scale':[1,1,-1]," MESH "}," SHEARING_PARENT, PLAIN_MESH, CORNERS)),
                 1 / 3.0, 0, sqrt(0.5), -0.25, 1e-4);
    /* The older form: a node whose child holds the mesh, mirrored and with weights of its own. */
    expect_tetrahedron(open_glb(WITH_MESH("{" MOVING("'node':1") "},{'children':[2]},"
                                                                 "{'mesh':0,'scale':[1,1,-2],'weights':[1]}",
                                          MORPHED, CORNERS)),
                       2, 2, -4);
}

Test(gltf_geometry, a_skin_bends_the_mesh_of_a_node)
{
    /* The corner at y = 1 is shared by both joints, and the second has risen 4 m from where it was bound. */
    static const struct {
        float corners[4][3], binds[2][16];
        uint8_t joints[4][4], weights[4][4];
    } skinned = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                 {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}, {[0] = 1, [5] = 1, [10] = 1, [13] = -1, [15] = 1}},
                 {[2] = {0, 1}},
                 {{255}, {255}, {204, 51}, {255}}};
#define VEC4 ",'type':'VEC4'"
#define SKINNED(joints)                                                                                     \
    FILE_OF("{'mesh':0,'skin':0,'scale':[2,3,4]," MOVING(                                                   \
                "'node':0,'convexHull':true") "},{'children':[2]},{'translation':[0,5,0]}",                 \
            "", "",                                                                                         \
            ",'skins':[{'joints':[" joints "],'inverseBindMatrices':1}],'buffers':[{'byteLength':208}],"    \
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3}}]}],"         \
            "'bufferViews':[" VIEW(0, 208, "") "],'accessors':[" CORNERS                                    \
                                               "," ACCESSOR(0, 48, 5126, 2, ",'type':'MAT4'") "," ACCESSOR( \
                                                   0, 176, 5121, 4, VEC4) "," ACCESSOR(0, 192, 5121, 4,     \
                                                                                       VEC4 ",'normalized':true") "]")
    expect_tetrahedron(try_glb(SKINNED("1,2"), &skinned, sizeof skinned), 1, 1.8, 1);
    expect_refusal(try_glb(SKINNED("1"), &skinned, sizeof skinned),
                   "item 2 of JOINTS_0 names joint 1, but the skin has 1");
    expect_refusal(try_glb(SKINNED("0,1,2"), &skinned, sizeof skinned),
                   "skins[0]: has 3 joints, but 2 inverseBindMatrices");
}

Test(gltf_geometry, buffers_may_be_embedded_or_beside_the_file)
{
    expect_tetrahedron(try_text(WITH_BUFFER("data:application/octet-stream;base64," CORNERS_IN_BASE64, 48)), 1, 1, 1);

    const scratch_file file = write_scratch_file("my ü 100%.bin", &data, sizeof data);
    char text[1500];
    snprintf(text, sizeof text, WITH_BUFFER("..%s/my%%20%%C3%%bc 100%%.bin", 48), strrchr(file.folder, '/'));
    expect_tetrahedron(try_text(text), 1, 1, 1);
    snprintf(text, sizeof text, WITH_BUFFER("..%s/my ü 100%%25.bin", 225), strrchr(file.folder, '/'));
    refused(text, "holds 224 bytes, but byteLength is 225");
    remove_scratch_file(&file);
}

Test(gltf_geometry, a_wrong_buffer_is_named)
{
    refused(WITH_BUFFER("lost.bin", 48), "/lost.bin: No such file");
    refused(WITH_BUFFER(".", 48), "is a directory");
    refused(WITH_BUFFER("%2Fa.bin", 48), "buffers[0].uri: must be a relative path");
    refused(WITH_BUFFER("file:a.bin", 48), "must be a relative path");
    refused(WITH_BUFFER("a%00.bin", 48), "%00");
    refused(WITH_BUFFER("data:text/plain,abc", 48), "not in base64");
    refused(WITH_BUFFER("data:;base64,AA*A", 48), "is not valid base64");
    refused(WITH_BUFFER("data:;base64,AAAA", 48), "holds 3 bytes");
    refused(WITH_BUFFER("data:;base64," CORNERS_IN_BASE64, 47), "bufferViews[0]: runs past the end of its buffer");
    refused(WITH_POSITIONS(CORNERS), "buffers[0].uri: is missing");
    expect_refusal(open_glb(FILE_OF("{" HULL "}", "", "", TABLES(PLAIN_MESH, CORNERS, VIEWS, "{'byteLength':225}"))),
                   "the binary chunk has 224 bytes");
}

Test(gltf_geometry, a_wrong_accessor_or_mesh_is_named)
{
    const char *const rows[][2] = {
        {WITH_POSITIONS(ACCESSOR(1, 8, 5126, 4, VEC3)), "accessors[0]: its 4 items run past the end"},
        {WITH_POSITIONS(ACCESSOR(2, 0, 5126, 2, VEC3)), "bufferViews[2].byteStride: is 8"},
        {WITH_POSITIONS(ACCESSOR(0, -4, 5126, 4, VEC3)), "byteOffset: is -4"},
        {WITH_POSITIONS(ACCESSOR(0, 0, 5126, 1e15, VEC3)), "count: is 1e+15"},
        {WITH_POSITIONS(ACCESSOR(0, 0, 5124, 4, VEC3)), "componentType: is 5124"},
        {WITH_POSITIONS(ACCESSOR(0, 0, 5126, 4, SCALAR)), "POSITION needs VEC3"},
        {WITH_POSITIONS(ACCESSOR(0, 212, 5126, 1, VEC3)), "item 0 is not finite"},
        {WITH_POSITIONS(ACCESSOR(0, 0, 5126, 2, VEC3)), "geometry: its vertices lie on one line"},
        {WITH_MESH("{" MESH "}", PLAIN_MESH, ACCESSOR(0, 0, 5126, 3, VEC3)), "index 5 is 3, but there are 3 vertices"},
        {WITH_MESH("{" MESH "}", "{'primitives':[" PRIMITIVE("") "]}", CORNERS), "primitives[0]: has 4 corners"},
        {WITH_MESH("{" MESH "}", "{'primitives':[" PRIMITIVE(",'mode':0") "]}", CORNERS), "names no triangles"},
        {WITH_MESH("{" MESH "}", "{'primitives':[{'extensions':{'KHR_draco_mesh_compression':{}}}]}", CORNERS),
         "Draco"},
        {WITH_MESH("{" MOVING("'node':1") "},{'mesh':0,'skin':0}", PLAIN_MESH, CORNERS),
         "nodes[1].skin: index 0 is out of range"},
        {WITH_MESH("{" MOVING("'mesh':0,'shape':0") "}", PLAIN_MESH, CORNERS), "only one of"},
        {WITH_MESH("{" MOVING("'mesh':1") "}", PLAIN_MESH, CORNERS), "geometry.mesh: index 1 is out of range"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) expect_refusal(open_glb(rows[i][0]), rows[i][1]);
}
