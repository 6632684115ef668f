/* Shapes of every convex kind, for tests. The caller releases them, or hands them to add_shape. */
#ifndef CAROM_TESTS_KIT_SHAPES_H
#define CAROM_TESTS_KIT_SHAPES_H

#include "kit/world.h"

#include <string.h>

#define REFUSED(call, text) HOLDS((call) != CAROM_OK && strstr(carom_last_error(), text))

static inline carom_shape *hull_of(const carom_vec3 *points, size_t count)
{
    carom_shape *made = NULL;
    OK(carom_shape_create_hull(NULL, points, count, &made));
    return made;
}

static inline carom_vec3 box_corner(size_t i, float x, float y, float z)
{
    return (carom_vec3){i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z};
}

static inline carom_shape *hull_box(float x, float y, float z)
{
    carom_vec3 corners[8];
    for (size_t i = 0; i < 8; i++) corners[i] = box_corner(i, x, y, z);
    return hull_of(corners, 8);
}

static inline carom_shape *frustum(float bottom, float top, float half_height)
{
    carom_shape *made = NULL;
    OK(carom_shape_create_tapered_cylinder(NULL, bottom, top, half_height, &made));
    return made;
}

static inline carom_shape *cylinder(float radius, float half_height)
{
    carom_shape *made = NULL;
    OK(carom_shape_create_cylinder(NULL, radius, half_height, &made));
    return made;
}

static inline carom_shape *tapered_capsule(float bottom, float top, float half_height)
{
    carom_shape *made = NULL;
    OK(carom_shape_create_tapered_capsule(NULL, bottom, top, half_height, &made));
    return made;
}

static inline carom_shape *plane(void)
{
    carom_shape *made = NULL;
    OK(carom_shape_create_plane(NULL, &made));
    return made;
}

enum { CONVEX_KINDS = 8 };

/* Each reaches `size` up and down, and no further sideways. */
static inline carom_shape *convex_of_kind(int kind, float size)
{
    switch (kind) {
    case 0: return shape_of(ball(size));
    case 1: return shape_of(capsule(size / 2, size / 2));
    case 2: return shape_of(cube(size));
    case 3: return hull_box(size, size, size);
    case 4: return cylinder(size, size);
    case 5: return frustum(size, 0, size);
    case 6: return frustum(size, size / 2, size);
    default: return tapered_capsule(size, size / 2, 0);
    }
}

static inline carom_shape_info info_of(const carom_shape *shape)
{
    carom_shape_info info;
    OK(carom_shape_get_info(shape, &info));
    return info;
}

/* As add_part, with this shape, whose reference it takes. */
static inline body add_shape(carom_world *world, carom_shape *shape, part wanted)
{
    wanted.shape = ball(1);
    const body made = add_part(world, wanted);
    carom_collider_def def = carom_collider_def_default();
    OK(carom_collider_get_def(world, made.collider, &def));
    def.shape = shape;
    OK(carom_collider_set_def(world, made.collider, &def));
    carom_shape_release(shape);
    return made;
}

#define ADD_SHAPE(world, shape, ...) add_shape(world, shape, (part){__VA_ARGS__})

#endif
