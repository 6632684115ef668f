/* One-line wrappers of the query calls, for the tests. */
#ifndef CAROM_TESTS_QUERY_HELPERS_H
#define CAROM_TESTS_QUERY_HELPERS_H

#include "kit/world.h"

#include <string.h>

static inline carom_ray ray_of(vec from, vec translation) { return (carom_ray){place(from), narrow(translation), 0}; }
static inline vec point_of(carom_hit hit) { return widen_pos(hit.point); }
static inline bool is_on(carom_hit hit, body b)
{
    return hit.collider.bits == b.collider.bits && hit.body.bits == b.id.bits;
}
static inline bool is_miss(carom_hit hit) { return !hit.collider.bits && hit.fraction == 1; }
static inline bool is_same_hit(carom_hit a, carom_hit b)
{
    return memcmp((const char *)&a, (const char *)&b, sizeof a) == 0;
}

static inline carom_hit cast_ray(const carom_world *world, vec from, vec translation, const carom_query_filter *filter)
{
    const carom_ray ray = ray_of(from, translation);
    carom_hit hit;
    OK(carom_world_cast_rays(world, &ray, 1, filter, &hit));
    return hit;
}

static inline carom_probe probe_at(const carom_shape *shape, vec at)
{
    carom_probe probe = carom_probe_default();
    probe.shape = shape;
    probe.position = place(at);
    return probe;
}

static inline carom_hit cast_shape(const carom_world *world, form shape, vec from, vec translation,
                                   const carom_query_filter *filter)
{
    carom_shape *const made = shape_of(shape);
    const carom_probe probe = probe_at(made, from);
    carom_hit hit;
    OK(carom_world_cast_shape(world, &probe, narrow(translation), filter, &hit));
    carom_shape_release(made);
    return hit;
}

/* A static body at `at`, which takes over the caller's reference to the shape. */
static inline body add_shape(carom_world *world, carom_shape *shape, vec at)
{
    body made = {.world = world};
    carom_body_def def = carom_body_def_default();
    def.motion = CAROM_STATIC;
    def.position = place(at);
    carom_collider_def collider = carom_collider_def_default();
    collider.shape = shape;
    OK(carom_body_create(world, &def, &made.id));
    OK(carom_collider_create(world, made.id, &collider, &made.collider));
    carom_shape_release(shape);
    return made;
}

#endif
