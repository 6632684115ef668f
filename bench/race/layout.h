// A scene as plain data, from which every engine builds its own world.
#ifndef CAROM_BENCH_RACE_LAYOUT_H
#define CAROM_BENCH_RACE_LAYOUT_H

#include <carom/carom.h>
#include <cmath>
#include <vector>

struct scene_recipe;

struct layout_shape {
    carom_shape_kind kind;
    carom_vec3 half_extents;
    float radius, half_height;
    std::vector<carom_vec3> points; // a hull's or a mesh's
    std::vector<uint32_t> indices;  // three per triangle
};

struct layout_collider {
    carom_collider_def def; // with no shape
    size_t shape;
};

inline bool is_offset(const layout_collider &collider)
{
    const carom_vec3 p = collider.def.position;
    return p.x != 0 || p.y != 0 || p.z != 0 || collider.def.rotation.w != 1;
}

struct layout_body {
    carom_body_def def;
    float mass;
    std::vector<layout_collider> colliders;
    bool is_fast = false; // an engine that sweeps nothing by default is told to sweep it
};

// In its body's axes.
struct layout_frame {
    size_t body;
    carom_vec3 position;
    carom_quat rotation;
};

// A hinge about its frames' z axes, or a ball joint whose limits are about their x axes. No limit is an infinite one.
struct layout_joint {
    layout_frame a, b;
    bool is_hinge;
    float lower, upper;              // of the hinge's angle, or the ball joint's twist, rad
    float max_swing;                 // rad
    float friction;                  // N m
    float motor_speed, motor_torque; // a hinge's, in rad/s and N m; no torque is no motor
};

inline bool has_angle_limit(const layout_joint &joint) { return std::isfinite(joint.lower); }
inline bool has_swing_limit(const layout_joint &joint) { return std::isfinite(joint.max_swing); }

struct layout {
    carom_vec3 gravity;
    float bounce_threshold;
    std::vector<layout_shape> shapes;
    std::vector<layout_body> bodies; // the first is static and has no collider, and stands for the world in joints
    std::vector<layout_joint> joints;
    std::vector<carom_ray> rays;        // if there are any, they are cast in place of a step
    std::vector<carom_vec3> characters; // their centres
    std::vector<size_t> chassis;        // the bodies that are cars
    size_t rays_per_call = 256;         // for an engine that takes many at once
    bool allows_sleep = false;
};

// Builds the scene in a Carom world and reads it back. Throws if it holds what a layout cannot.
layout read_layout(const scene_recipe &recipe, uint64_t seed, float size);

// For a layout that is built by hand. It has only the body that stands for the world, and allows sleep.
layout empty_layout();
layout_shape box_shape(float half_x, float half_y, float half_z);
// A square of ground with two triangles to a cell, which starts at x = z = corner.
layout_shape grid_mesh(uint32_t cells, float cell_size, float corner, float (*height)(float x, float z));
// It is static if it has no mass, and must otherwise be a box.
void add_body(layout &to, const layout_shape &shape, carom_vec3 at, float mass = 0);

// Throws the library's message.
void require(carom_status status);

#endif
