// A scene as plain data, from which every engine builds its own world.
#ifndef CAROM_BENCH_RACE_LAYOUT_H
#define CAROM_BENCH_RACE_LAYOUT_H

#include <carom/carom.h>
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

struct layout_body {
    carom_body_def def;
    float mass;
    std::vector<layout_collider> colliders;
};

// A ball joint without limits. Its anchors are in their bodies' axes.
struct layout_joint {
    size_t a, b;
    carom_vec3 on_a, on_b;
};

struct layout {
    carom_vec3 gravity;
    float bounce_threshold;
    std::vector<layout_shape> shapes;
    std::vector<layout_body> bodies; // the first is static and has no collider, and stands for the world in joints
    std::vector<layout_joint> joints;
    std::vector<carom_ray> rays;        // if there are any, they are cast in place of a step
    std::vector<carom_vec3> characters; // their centres
    bool allows_sleep = false;
};

// Builds the scene in a Carom world and reads it back. Throws if it holds what a layout cannot.
layout read_layout(const scene_recipe &recipe, uint64_t seed, float size);

// Throws the library's message.
void require(carom_status status);

#endif
