// Reads a built-in scene back from a Carom world into a layout.
#include "layout.h"

#include "library.h"

#include <map>
#include <memory>
#include <stdexcept>
#include <tuple>
#include <unordered_map>

void require(carom_status status)
{
    if (status != CAROM_OK) throw std::runtime_error(carom_last_error());
}

using body_numbers = std::unordered_map<uint64_t, size_t>;

static void read_triangles(const carom_shape *shape, layout_shape &mesh)
{
    size_t count;
    require(carom_shape_get_triangles(shape, nullptr, 0, &count));
    std::vector<carom_triangle> triangles(count);
    require(carom_shape_get_triangles(shape, triangles.data(), triangles.size(), &count));
    std::map<std::tuple<float, float, float>, uint32_t> numbers;
    for (const carom_triangle &triangle : triangles) {
        for (const carom_vec3 p : triangle.corners) {
            const auto [found, is_new] = numbers.try_emplace({p.x, p.y, p.z}, mesh.points.size());
            if (is_new) mesh.points.push_back(p);
            mesh.indices.push_back(found->second);
        }
    }
}

static layout_shape read_shape(const carom_shape *shape)
{
    carom_shape_info info;
    require(carom_shape_get_info(shape, &info));
    if (info.kind == CAROM_SHAPE_PLANE || info.kind == CAROM_SHAPE_TAPERED_CAPSULE ||
        info.top_radius != info.bottom_radius)
        throw std::runtime_error("a layout holds no planes and no tapered shapes");
    layout_shape read{info.kind, info.half_extents, info.top_radius, info.half_height, {}, {}};
    read.points.assign(info.vertices, info.vertices + info.vertex_count);
    if (info.kind == CAROM_SHAPE_MESH) read_triangles(shape, read);
    return read;
}

static body_numbers read_bodies(const scene &s, layout &to)
{
    body_numbers numbers{{0, 0}};
    to.bodies.push_back({scene_body_def(CAROM_STATIC, {}), 0, {}});
    for (size_t i = 0; i < s.body_count; i++) {
        carom_body_def def = carom_body_def_default();
        carom_mass_def mass = carom_mass_def_default();
        require(carom_body_get_def(s.world, s.bodies[i].id, &def));
        require(carom_body_get_mass(s.world, s.bodies[i].id, &mass));
        numbers[s.bodies[i].id.bits] = to.bodies.size();
        to.bodies.push_back({def, mass.mass, {}});
    }
    return numbers;
}

static void read_colliders(const scene &s, const body_numbers &bodies, layout &to)
{
    std::vector<carom_draw_shape> drawn;
    carom_drawer drawer = carom_drawer_default();
    drawer.context = &drawn;
    drawer.shape = [](void *list, const carom_draw_shape *shape) {
        static_cast<decltype(drawn) *>(list)->push_back(*shape);
    };
    require(carom_world_draw(s.world, &drawer));

    std::unordered_map<const carom_shape *, size_t> shapes;
    for (const carom_draw_shape &collider : drawn) {
        carom_collider_def def = carom_collider_def_default();
        require(carom_collider_get_def(s.world, collider.collider, &def));
        const auto [found, is_new] = shapes.try_emplace(def.shape, to.shapes.size());
        if (is_new) to.shapes.push_back(read_shape(def.shape));
        def.shape = nullptr;
        const layout_collider read{def, found->second};
        if (is_offset(read) && to.shapes[read.shape].kind == CAROM_SHAPE_MESH)
            throw std::runtime_error("a layout holds no mesh that is off its body's origin");
        to.bodies[bodies.at(collider.body.bits)].colliders.push_back(read);
    }
}

static carom_limit read_limit(const carom_world *world, carom_joint_id joint, carom_joint_axis axis)
{
    carom_limit limit = carom_limit_default();
    require(carom_joint_get_limit(world, joint, axis, &limit));
    return limit;
}

static layout_joint read_joint(const carom_world *world, carom_joint_id joint, const body_numbers &bodies)
{
    carom_joint_kind kind;
    require(carom_joint_get_kind(world, joint, &kind));
    const bool is_hinge = kind == CAROM_HINGE_JOINT;
    const carom_joint_axis axis = is_hinge ? CAROM_ABOUT_Z : CAROM_ABOUT_X;
    const carom_limit angle = read_limit(world, joint, axis);
    carom_motor motor = carom_motor_default();
    require(carom_joint_get_motor(world, joint, axis, &motor));
    if ((!is_hinge && (kind != CAROM_BALL_JOINT || motor.max_force > 0)) || angle.lower == angle.upper ||
        motor.spring.stiffness > 0 || motor.spring.damping > 0)
        throw std::runtime_error("a layout holds only ball joints, and hinges about z whose motors have no spring");

    carom_general_joint_def def = carom_general_joint_def_default();
    require(carom_joint_get_def(world, joint, &def));
    float friction;
    require(carom_joint_get_friction(world, joint, axis, &friction));
    const auto frame = [&](const carom_joint_frame &from) {
        return layout_frame{bodies.at(from.body.bits), pos_sub(from.position, {}), from.rotation};
    };
    const float max_swing = read_limit(world, joint, CAROM_SWING_X).upper;
    return {frame(def.a), frame(def.b),          is_hinge,       angle.lower, angle.upper, max_swing,
            friction,     motor.target_velocity, motor.max_force};
}

layout read_layout(const scene_recipe &recipe, uint64_t seed, float size)
{
    scene_options options{};
    options.seed = seed;
    options.size = size;
    scene s;
    if (!scene_open(&s, &recipe, options)) throw std::runtime_error(s.error);
    const std::unique_ptr<scene, void (*)(scene *)> closer(&s, scene_close);

    layout read{};
    require(carom_world_get_gravity(s.world, &read.gravity));
    read.bounce_threshold = scene_world_def(options).bounce_threshold;
    const body_numbers bodies = read_bodies(s, read);
    read_colliders(s, bodies, read);
    for (size_t i = 0; i < s.joint_count; i++) read.joints.push_back(read_joint(s.world, s.joints[i], bodies));
    return read;
}

layout empty_layout()
{
    layout empty{};
    empty.gravity = {0, -9.81f, 0};
    empty.bounce_threshold = 1;
    empty.allows_sleep = true;
    empty.bodies.push_back({carom_body_def_default(), 0, {}});
    empty.bodies[0].def.motion = CAROM_STATIC;
    return empty;
}

layout_shape box_shape(float half_x, float half_y, float half_z)
{
    return {CAROM_SHAPE_BOX, {half_x, half_y, half_z}, 0, 0, {}, {}};
}

layout_shape grid_mesh(uint32_t cells, float cell_size, float corner, float (*height)(float x, float z))
{
    const uint32_t side = cells + 1;
    layout_shape mesh{CAROM_SHAPE_MESH, {}, 0, 0, {}, {}};
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const float x = corner + float(column) * cell_size, z = corner + float(row) * cell_size;
            const uint32_t at = row * side + column;
            mesh.points.push_back({x, height(x, z), z});
            if (row < cells && column < cells)
                mesh.indices.insert(mesh.indices.end(), {at, at + side, at + 1, at + 1, at + side, at + side + 1});
        }
    }
    return mesh;
}

void add_body(layout &to, const layout_shape &shape, carom_vec3 at, float mass)
{
    layout_body body{carom_body_def_default(), mass, {{carom_collider_def_default(), to.shapes.size()}}};
    body.def.motion = mass > 0 ? CAROM_DYNAMIC : CAROM_STATIC;
    body.def.position = {at.x, at.y, at.z};
    const carom_vec3 half = shape.half_extents;
    if (mass > 0) body.colliders[0].def.density = mass / (8 * half.x * half.y * half.z);
    to.shapes.push_back(shape);
    to.bodies.push_back(body);
}
