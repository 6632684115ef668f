/* Shapes on their own and in pairs, and poses. */
#include "tour.h"

enum { CLOUD_POINTS = 40, HILL_SIDE = 9, MAX_VERTICES = 1024, MAX_TRIANGLES = 512, MAX_SAVED_BYTES = 8192 };

static void make_meshes(tour *t)
{
    static const carom_vec3 corners[] = {{-0.4f, 0, -0.3f}, {0.4f, 0, -0.3f}, {0, 0, 0.4f}, {0, 0.5f, 0}};
    static const uint32_t faces[] = {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
    carom_mesh_def tent = carom_mesh_def_default();
    tent.vertices = corners;
    tent.indices = faces;
    tent.vertex_count = tent.triangle_count = 4;
    CALL(t, carom_shape_create_mesh(NULL, &tent, &t->shapes[TOUR_MESH]));

    float heights[HILL_SIDE * HILL_SIDE];
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) heights[i] = any_float(t, 0, 0.3f);
    carom_height_field_def hills = carom_height_field_def_default();
    hills.count_x = hills.count_z = HILL_SIDE;
    hills.spacing_x = hills.spacing_z = 0.9f;
    hills.heights = heights;
    CALL(t, carom_shape_create_height_field(NULL, &hills, &t->shapes[TOUR_HILLS]));
}

void make_shapes(tour *t)
{
    carom_shape **const shapes = t->shapes;
    carom_vec3 cloud[CLOUD_POINTS];
    for (size_t i = 0; i < CLOUD_POINTS; i++) cloud[i] = any_vec3(t, -0.3f, 0.3f);
    CALL(t, carom_shape_create_sphere(NULL, 0.3f, &shapes[TOUR_SPHERE]));
    CALL(t, carom_shape_create_box(NULL, (carom_vec3){0.3f, 0.2f, 0.35f}, &shapes[TOUR_BOX]));
    CALL(t, carom_shape_create_capsule(NULL, 0.15f, 0.3f, &shapes[TOUR_CAPSULE]));
    CALL(t, carom_shape_create_cylinder(NULL, 0.3f, 0.2f, &shapes[TOUR_CYLINDER]));
    CALL(t, carom_shape_create_tapered_cylinder(NULL, 0.3f, 0.1f, 0.3f, &shapes[TOUR_CONE]));
    CALL(t, carom_shape_create_tapered_capsule(NULL, 0.3f, 0.1f, 0.2f, &shapes[TOUR_TAPERED_CAPSULE]));
    CALL(t, carom_shape_create_hull(NULL, cloud, CLOUD_POINTS, &shapes[TOUR_HULL]));
    CALL(t, carom_shape_create_scaled(NULL, shapes[TOUR_HULL], (carom_vec3){1.3f, 0.7f, -1.1f}, &shapes[TOUR_SCALED]));
    CALL(t, carom_shape_create_plane(NULL, &shapes[TOUR_PLANE]));
    make_meshes(t);
}

static void note_info(tour *t, const carom_shape *shape)
{
    carom_shape_info info = {0};
    uint64_t hash = 0;
    CALL(t, carom_shape_get_info(shape, &info));
    CALL(t, carom_shape_get_hash(shape, &hash));
    tour_record(t, &info, offsetof(carom_shape_info, face_count));
    if (info.vertices) tour_record(t, info.vertices, info.vertex_count * sizeof *info.vertices);
    NOTE(t, info.volume);
    NOTE(t, hash);
}

static void note_surface(tour *t, const carom_shape *shape)
{
    carom_vec3 positions[MAX_VERTICES] = {0}, normals[MAX_VERTICES] = {0};
    carom_tessellation surface = carom_tessellation_default();
    surface.segments = 12;
    surface.vertex_count = MAX_VERTICES;
    surface.positions = positions;
    surface.normals = normals;
    CALL(t, carom_shape_tessellate(shape, &surface));
    NOTE(t, positions);
    NOTE(t, normals);
}

static void note_saved(tour *t, const carom_shape *shape)
{
    unsigned char bytes[MAX_SAVED_BYTES] = {0};
    size_t size = 0;
    carom_shape *loaded = NULL;
    CALL(t, carom_shape_save(shape, bytes, sizeof bytes, &size));
    CALL(t, carom_shape_load(NULL, bytes, size, &loaded));
    NOTE(t, bytes);
    note_info(t, loaded);
    carom_shape_release(loaded);
}

void visit_shapes(tour *t)
{
    for (size_t i = 0; i < TOUR_SHAPES; i++) {
        note_info(t, t->shapes[i]);
        note_surface(t, t->shapes[i]);
        note_saved(t, t->shapes[i]);
    }
    carom_triangle triangles[MAX_TRIANGLES] = {0};
    carom_mesh_info info = {0};
    size_t count = 0;
    CALL(t, carom_shape_get_triangles(t->shapes[TOUR_HILLS], triangles, MAX_TRIANGLES, &count));
    CALL(t, carom_shape_get_mesh_info(t->shapes[TOUR_MESH], &info));
    NOTE(t, triangles);
    tour_record(t, &info, offsetof(carom_mesh_info, bytes));
}

static carom_pose near_origin(tour *t)
{
    const carom_vec3 at = any_vec3(t, -0.3f, 0.3f);
    return (carom_pose){.position = {at.x, at.y, at.z}, .rotation = any_rotation(t)};
}

void visit_detector(tour *t)
{
    enum { TRIES = 8 };
    for (size_t i = 0; i < TRIES * TOUR_MESH * TOUR_MESH; i++) {
        const carom_shape *const a = t->shapes[i % TOUR_MESH], *const b = t->shapes[i / TOUR_MESH % TOUR_MESH];
        const carom_pose pose_a = near_origin(t), pose_b = near_origin(t);
        carom_manifold manifold = {0};
        CALL(t, carom_collide(CAROM_BACKEND_AUTO, a, &pose_a, b, &pose_b, 0.1f, &manifold));
        NOTE(t, manifold);
    }
}

/* These calls alone follow the host's mode, so they are made in the standard one. */
void visit_poses(tour *t)
{
    carom_pose last = {.rotation.w = 1};
    for (int i = 0; i < 100; i++) {
        const carom_vec3 vector = any_vec3(t, -1, 1);
        const carom_quat turn = carom_quat_about(vector, any_float(t, -20, 20));
        const carom_pose next = {carom_pose_to_world(last, vector), carom_quat_multiply(turn, last.rotation)};
        const carom_vec3 results[] = {carom_quat_rotate(turn, vector), carom_pose_to_local(next, last.position)};
        last = carom_pose_interpolate(last, next, any_float(t, 0, 1));
        NOTE(t, results);
        NOTE(t, last);
    }
}
