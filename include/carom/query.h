/* Asking a world what is where: rays, shape casts, overlaps and closest points.
 *
 * A query sees every body as it is now, and allocates nothing. Its filter may be NULL. A collider is reported at most
 * once a query. Meshes and height fields are surfaces, with no inside. */
#ifndef CAROM_QUERY_H
#define CAROM_QUERY_H

#include <carom/body.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_TRANSLATION 4e9f /* m along each axis, and the greatest max_distance */
#define CAROM_NO_TRIANGLE UINT32_MAX

enum {
    CAROM_QUERY_DYNAMIC = 1 << CAROM_DYNAMIC,
    CAROM_QUERY_STATIC = 1 << CAROM_STATIC,
    CAROM_QUERY_KINEMATIC = 1 << CAROM_KINEMATIC,
    CAROM_QUERY_ANY_MOTION = CAROM_QUERY_DYNAMIC | CAROM_QUERY_STATIC | CAROM_QUERY_KINEMATIC,
};

/* A collider must pass every test. The default filter, like a NULL one, accepts all but sensors. */
typedef struct carom_query_filter {
    uint32_t size;
    uint32_t motions;          /* CAROM_QUERY_ flags; default all */
    uint64_t category;         /* must share a bit with the collider's mask, unless it is 0, the default */
    uint64_t mask;             /* must share a bit with the collider's category, unless it is all ones, the default */
    carom_body_id ignore_body; /* may be none */
    /* May be NULL. Asked last, also about colliders that are then missed. It may read the world, but not change it. */
    bool (*accept)(void *context, carom_collider_id collider, carom_body_id body);
    void *context;
    bool skip_inside; /* a ray or a cast ignores what it starts inside, instead of hitting it at once */
    bool hit_backs;   /* a ray or a cast hits the backs of one-sided meshes and of height fields too */
    bool hit_sensors; /* which are otherwise passed over */
    uint8_t reserved[5];
} carom_query_filter;

CAROM_DEFINE_DEFAULT(carom_query_filter)

typedef struct carom_ray {
    carom_pos origin;
    carom_vec3 translation; /* from its origin to its end, m */
    uint32_t reserved;
} carom_ray;

/* What every query answers with. Hits are ordered by distance, and ties by the collider's slot. */
typedef struct carom_ray_hit {
    carom_collider_id collider; /* none: nothing was hit, and the fraction is 1 */
    carom_pos point;            /* on the collider's surface */
    carom_vec3 normal;          /* unit, out of the collider */
    float fraction;             /* of the translation */
    carom_body_id body;         /* the collider's */
    double distance;            /* m: travelled, or between the two; where a probe starts inside, less the depth */
    uint32_t triangle;          /* its place in the mesh's definition, or CAROM_NO_TRIANGLE */
    bool started_inside;        /* the ray or the probe was inside the collider from the first */
    uint8_t reserved[3];
} carom_ray_hit;

/* The same type, by the name that suits the other queries. */
typedef carom_ray_hit carom_hit;

/* A shape, or a point, that is put in the world to ask a question. */
typedef struct carom_probe {
    uint32_t size;
    uint32_t reserved;
    const carom_shape *shape; /* any kind but a mesh or a plane; NULL, the default, is a point */
    carom_pos position;
    carom_quat rotation;
} carom_probe;

CAROM_DEFINE_DEFAULT(carom_probe)

/* Rays. One that starts inside a shape hits it at its own origin, with a normal that points back along it. */

/* The closest hit of each ray. */
CAROM_API carom_status carom_world_cast_rays_sized(const carom_world *world, const carom_ray *rays, size_t ray_size,
                                                   size_t count, const carom_query_filter *filter, carom_ray_hit *hits,
                                                   size_t hit_size);
static inline carom_status carom_world_cast_rays(const carom_world *world, const carom_ray *rays, size_t count,
                                                 const carom_query_filter *filter, carom_ray_hit *hits)
{
    return carom_world_cast_rays_sized(world, rays, sizeof *rays, count, filter, hits, sizeof *hits);
}

/* The first hit that is found for each ray, which is quicker and enough for a line of sight. */
CAROM_API carom_status carom_world_cast_rays_any_sized(const carom_world *world, const carom_ray *rays, size_t ray_size,
                                                       size_t count, const carom_query_filter *filter,
                                                       carom_ray_hit *hits, size_t hit_size);
static inline carom_status carom_world_cast_rays_any(const carom_world *world, const carom_ray *rays, size_t count,
                                                     const carom_query_filter *filter, carom_ray_hit *hits)
{
    return carom_world_cast_rays_any_sized(world, rays, sizeof *rays, count, filter, hits, sizeof *hits);
}

/* Every ray's hits in order, one ray after another; ends[i] counts those of rays 0 to i. Only the first `capacity` are
 * written, and the last of `ends` is the capacity needed. */
CAROM_API carom_status carom_world_cast_rays_all_sized(const carom_world *world, const carom_ray *rays, size_t ray_size,
                                                       size_t count, const carom_query_filter *filter,
                                                       carom_ray_hit *hits, size_t hit_size, size_t capacity,
                                                       size_t *ends);
static inline carom_status carom_world_cast_rays_all(const carom_world *world, const carom_ray *rays, size_t count,
                                                     const carom_query_filter *filter, carom_ray_hit *hits,
                                                     size_t capacity, size_t *ends)
{
    return carom_world_cast_rays_all_sized(world, rays, sizeof *rays, count, filter, hits, sizeof *hits, capacity,
                                           ends);
}

/* Probes. A translation or a max_distance is in m. */

/* The first thing that the probe meets as it moves without turning. Where it starts inside a collider, the normal is
 * its way out. Touching a collider and moving along it or away is no hit. */
CAROM_API carom_status carom_world_cast_shape_sized(const carom_world *world, const carom_probe *probe,
                                                    carom_vec3 translation, const carom_query_filter *filter,
                                                    carom_hit *hit, size_t hit_size);
static inline carom_status carom_world_cast_shape(const carom_world *world, const carom_probe *probe,
                                                  carom_vec3 translation, const carom_query_filter *filter,
                                                  carom_hit *hit)
{
    return carom_world_cast_shape_sized(world, probe, translation, filter, hit, sizeof *hit);
}

/* The same for every collider on its way. */
CAROM_API carom_status carom_world_cast_shape_all_sized(const carom_world *world, const carom_probe *probe,
                                                        carom_vec3 translation, const carom_query_filter *filter,
                                                        carom_hit *hits, size_t hit_size, size_t capacity,
                                                        size_t *count);
static inline carom_status carom_world_cast_shape_all(const carom_world *world, const carom_probe *probe,
                                                      carom_vec3 translation, const carom_query_filter *filter,
                                                      carom_hit *hits, size_t capacity, size_t *count)
{
    return carom_world_cast_shape_all_sized(world, probe, translation, filter, hits, sizeof *hits, capacity, count);
}

/* The collider that is nearest to the probe, or deepest in it, within max_distance. The probe's own nearest point is
 * point + distance * normal. */
CAROM_API carom_status carom_world_find_closest_sized(const carom_world *world, const carom_probe *probe,
                                                      float max_distance, const carom_query_filter *filter,
                                                      carom_hit *hit, size_t hit_size);
static inline carom_status carom_world_find_closest(const carom_world *world, const carom_probe *probe,
                                                    float max_distance, const carom_query_filter *filter,
                                                    carom_hit *hit)
{
    return carom_world_find_closest_sized(world, probe, max_distance, filter, hit, sizeof *hit);
}

/* The same for every collider within max_distance. */
CAROM_API carom_status carom_world_find_within_sized(const carom_world *world, const carom_probe *probe,
                                                     float max_distance, const carom_query_filter *filter,
                                                     carom_hit *hits, size_t hit_size, size_t capacity, size_t *count);
static inline carom_status carom_world_find_within(const carom_world *world, const carom_probe *probe,
                                                   float max_distance, const carom_query_filter *filter,
                                                   carom_hit *hits, size_t capacity, size_t *count)
{
    return carom_world_find_within_sized(world, probe, max_distance, filter, hits, sizeof *hits, capacity, count);
}

/* The colliders whose shapes, not just their bounds, meet a probe, a box or a point. These hits have only a collider, a
 * body and one of the triangles met; carom_world_find_within gives depths too. */
CAROM_API carom_status carom_world_overlap_shape_sized(const carom_world *world, const carom_probe *probe,
                                                       const carom_query_filter *filter, carom_hit *hits,
                                                       size_t hit_size, size_t capacity, size_t *count);
static inline carom_status carom_world_overlap_shape(const carom_world *world, const carom_probe *probe,
                                                     const carom_query_filter *filter, carom_hit *hits, size_t capacity,
                                                     size_t *count)
{
    return carom_world_overlap_shape_sized(world, probe, filter, hits, sizeof *hits, capacity, count);
}

CAROM_API carom_status carom_world_overlap_box_sized(const carom_world *world, carom_pos low, carom_pos high,
                                                     const carom_query_filter *filter, carom_hit *hits, size_t hit_size,
                                                     size_t capacity, size_t *count);
static inline carom_status carom_world_overlap_box(const carom_world *world, carom_pos low, carom_pos high,
                                                   const carom_query_filter *filter, carom_hit *hits, size_t capacity,
                                                   size_t *count)
{
    return carom_world_overlap_box_sized(world, low, high, filter, hits, sizeof *hits, capacity, count);
}

CAROM_API carom_status carom_world_overlap_point_sized(const carom_world *world, carom_pos point,
                                                       const carom_query_filter *filter, carom_hit *hits,
                                                       size_t hit_size, size_t capacity, size_t *count);
static inline carom_status carom_world_overlap_point(const carom_world *world, carom_pos point,
                                                     const carom_query_filter *filter, carom_hit *hits, size_t capacity,
                                                     size_t *count)
{
    return carom_world_overlap_point_sized(world, point, filter, hits, sizeof *hits, capacity, count);
}

CAROM_END_DECLS

#endif
