// The measures of an engine's error at the end of a race.
#include "errors.h"

#include "library.h"

#include <algorithm>
#include <cmath>

// Like max, but a NaN stays.
static double worse(double a, double b) { return std::isnan(a) || a > b ? a : b; }

static double measure_displacement(const layout &plan, engine_world &world)
{
    double furthest = 0;
    for (size_t i = 0; i < plan.bodies.size(); i++) {
        const carom_vec3 start = pos_sub(plan.bodies[i].def.position, {});
        furthest = worse(furthest, vec3_length(vec3_sub(world.state(i).position, start)));
    }
    return furthest * 1000;
}

// What has gone through a floor or a wall falls on, and soon passes the deepest valley of any scene.
static double measure_lost(const layout &plan, engine_world &world)
{
    const float deepest = -3;
    size_t kept = 0;
    for (size_t i = 0; i < plan.bodies.size(); i++) kept += world.state(i).position.y >= deepest;
    return double(plan.bodies.size() - kept);
}

static double measure_gaps(const layout &plan, engine_world &world)
{
    const auto anchor = [&](const layout_frame &frame) {
        const body_state state = world.state(frame.body);
        return vec3_add(state.position, quat_rotate(state.rotation, frame.position));
    };
    double widest = 0;
    for (const layout_joint &joint : plan.joints)
        widest = worse(widest, vec3_length(vec3_sub(anchor(joint.a), anchor(joint.b))));
    return widest * 1000;
}

static double measure_limits(const layout &plan, engine_world &world)
{
    const auto axes = [&](const layout_frame &frame) {
        return quat_mul(world.state(frame.body).rotation, frame.rotation);
    };
    double furthest = 0;
    for (const layout_joint &joint : plan.joints) {
        const carom_quat turn = quat_mul(quat_inverse(axes(joint.a)), axes(joint.b));
        const double angle = 2 * std::atan((joint.is_hinge ? turn.z : turn.x) / turn.w);
        const double swing = 2 * std::atan2(std::hypot(turn.y, turn.z), std::hypot(turn.x, turn.w));
        for (const double excess : {joint.lower - angle, angle - joint.upper, swing - joint.max_swing})
            furthest = worse(furthest, excess);
    }
    return furthest * 180 / CRM_PI;
}

// For frictionless spheres without gravity, whose energy is all in their linear motion.
static double measure_energy(const layout &plan, engine_world &world)
{
    double before = 0, after = 0;
    for (size_t i = 0; i < plan.bodies.size(); i++) {
        const layout_body &body = plan.bodies[i];
        if (body.def.motion != CAROM_DYNAMIC) continue;
        const carom_vec3 velocity = world.state(i).velocity;
        before += body.mass * vec3_dot(body.def.linear_velocity, body.def.linear_velocity);
        after += body.mass * vec3_dot(velocity, velocity);
    }
    return std::fabs(after / before - 1) * 100;
}

// Where a ray first meets a triangle (Möller and Trumbore, 1997); 1 if it meets none.
static double mesh_entry(const layout_shape &mesh, carom_vec3 from, carom_vec3 along)
{
    double closest = 1;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const carom_vec3 corner = mesh.points[mesh.indices[i]], offset = vec3_sub(from, corner);
        const carom_vec3 first = vec3_sub(mesh.points[mesh.indices[i + 1]], corner);
        const carom_vec3 second = vec3_sub(mesh.points[mesh.indices[i + 2]], corner);
        const carom_vec3 p = vec3_cross(along, second), q = vec3_cross(offset, first);
        const float scale = 1 / vec3_dot(first, p);
        const float u = vec3_dot(offset, p) * scale, v = vec3_dot(along, q) * scale, t = vec3_dot(second, q) * scale;
        if (u >= 0 && v >= 0 && u + v <= 1 && t >= 0) closest = std::min<double>(closest, t);
    }
    return closest;
}

// Where a ray that starts outside a sphere, a box or a mesh enters it, both in the shape's axes; 1 if it does not.
static double entry(const layout_shape &shape, carom_vec3 from, carom_vec3 along)
{
    if (shape.kind == CAROM_SHAPE_MESH) return mesh_entry(shape, from, along);
    const double p[] = {from.x, from.y, from.z}, d[] = {along.x, along.y, along.z};
    double enters = 0, leaves = 1;
    if (shape.kind == CAROM_SHAPE_SPHERE) {
        const auto dot = [](const double *a, const double *b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; };
        const double middle = -dot(p, d) / dot(d, d);
        const double half_squared = middle * middle - (dot(p, p) - shape.radius * shape.radius) / dot(d, d);
        if (half_squared < 0) return 1;
        enters = middle - std::sqrt(half_squared);
    } else {
        const double half[] = {shape.half_extents.x, shape.half_extents.y, shape.half_extents.z};
        for (size_t axis = 0; axis < 3; axis++) {
            enters = std::max(enters, (-std::copysign(half[axis], d[axis]) - p[axis]) / d[axis]);
            leaves = std::min(leaves, (std::copysign(half[axis], d[axis]) - p[axis]) / d[axis]);
        }
    }
    return enters >= 0 && enters <= leaves ? enters : 1;
}

// Tries the first rays on every body.
static double measure_hits(const layout &plan, engine_world &world)
{
    const float tolerance = 0.001f; // m
    std::vector<carom_ray> rays = plan.rays;
    rays.resize(std::min<size_t>(rays.size(), 1000));
    std::vector<float> fractions(rays.size());
    world.cast(rays, fractions);
    std::vector<double> closest(rays.size(), 1);
    for (size_t body = 0; body < plan.bodies.size(); body++) {
        const body_state state = world.state(body);
        const carom_quat back = quat_inverse(state.rotation);
        for (size_t i = 0; i < rays.size(); i++) {
            const carom_vec3 from = quat_rotate(back, vec3_sub(pos_sub(rays[i].origin, {}), state.position));
            const carom_vec3 along = quat_rotate(back, rays[i].translation);
            for (const layout_collider &collider : plan.bodies[body].colliders)
                closest[i] = std::min(closest[i], entry(plan.shapes[collider.shape], from, along));
        }
    }
    size_t right = 0;
    for (size_t i = 0; i < rays.size(); i++)
        right += std::fabs(fractions[i] - closest[i]) * vec3_length(rays[i].translation) <= tolerance;
    return double(rays.size() - right) / double(rays.size()) * 100;
}

const error_measure max_displacement = {"furthest shift of a box, mm", measure_displacement};
const error_measure bodies_lost = {"bodies lost", measure_lost};
const error_measure max_joint_gap = {"widest gap in a joint, mm", measure_gaps};
const error_measure max_limit_excess = {"furthest past a joint's limit, degrees", measure_limits};
const error_measure energy_drift = {"energy lost or won, %", measure_energy};
const error_measure wrong_hits = {"hits over 1 mm off, %", measure_hits};
