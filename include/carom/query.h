/* Scene queries: ray casts, shape casts, overlap tests and closest points.
 *
 * A query sees every body at its current pose, and does not allocate. Its filter may be NULL. Meshes and height
 * fields are surfaces, with no interior. All queries but carom_world_collide_shape report each collider at most once,
 * and from a character's own place ignore the body that its mover made: that is a ray or cast that starts inside it, or
 * a capsule that stands on its axis. */
#ifndef CAROM_QUERY_H
#define CAROM_QUERY_H

#include <carom/body.h>
#include <carom/pose.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_TRANSLATION 4e9f /* m along each axis; also the limit on max_distance */
#define CAROM_NO_TRIANGLE UINT32_MAX

enum {
    CAROM_QUERY_DYNAMIC = 1 << CAROM_DYNAMIC,
    CAROM_QUERY_STATIC = 1 << CAROM_STATIC,
    CAROM_QUERY_KINEMATIC = 1 << CAROM_KINEMATIC,
    CAROM_QUERY_ANY_MOTION = CAROM_QUERY_DYNAMIC | CAROM_QUERY_STATIC | CAROM_QUERY_KINEMATIC,
};

/* A collider must pass every test. The default filter, like a NULL one, accepts everything except sensors. */
typedef struct carom_query_filter {
    uint32_t size;
    uint32_t motions;          /* CAROM_QUERY_ flags; default all */
    uint64_t category;         /* must share a bit with the collider's mask; 0, the default, skips this test */
    uint64_t mask;             /* must share a bit with its category; all ones, the default, skips this test */
    carom_body_id ignore_body; /* may be zero */
    /* May be NULL. It is the last test, and may be called for colliders that the query then misses. It may read the
     * world, but not change it. */
    bool (*accept)(void *context, carom_collider_id collider, carom_body_id body);
    void *context;
    bool skip_inside; /* a ray or cast ignores a collider that it starts inside, instead of hitting it */
    bool hit_backs;   /* a ray or cast also hits the back faces of one-sided meshes and height fields */
    bool hit_sensors; /* include sensors, which are otherwise ignored */
    uint8_t reserved[5];
    /* These restrict the query to one body or one collider. Each may be zero. */
    carom_body_id only_body;
    carom_collider_id only_collider;
} carom_query_filter;

CAROM_DEFINE_DEFAULT(carom_query_filter)

typedef struct carom_ray {
    carom_pos origin;       /* m */
    carom_vec3 translation; /* from its origin to its end, m */
    uint32_t reserved;
} carom_ray;

/* The result of every query. Hits are sorted by distance, and ties by the collider's slot. */
typedef struct carom_ray_hit {
    carom_collider_id collider; /* zero if nothing was hit; the fraction is then 1 */
    carom_pos point;            /* on the collider's surface, m */
    carom_vec3 normal;          /* unit, out of the collider */
    float fraction;             /* of the translation, 0 to 1 */
    carom_body_id body;         /* the collider's */
    double distance;            /* m, travelled or apart; minus the penetration if a probe starts inside */
    uint32_t triangle;          /* its index in the mesh's definition, or CAROM_NO_TRIANGLE */
    bool started_inside;        /* the ray or probe started inside the collider */
    uint8_t reserved[3];
    uint64_t body_data, collider_data; /* their user data */
    uint32_t material_index;           /* the triangle's, or CAROM_NO_MATERIAL if the collider's own material applies */
    float friction, restitution;       /* of that material */
    uint32_t also_reserved;
} carom_ray_hit;

/* An alias, for queries other than rays. */
typedef carom_ray_hit carom_hit;

/* A probe is the shape or point that a query tests against the world. */
typedef struct carom_probe {
    uint32_t size;
    uint32_t reserved;
    const carom_shape *shape; /* any kind but a mesh or a plane; NULL, the default, is a point */
    carom_pos position;       /* m */
    carom_quat rotation;
} carom_probe;

CAROM_DEFINE_DEFAULT(carom_probe)

/* Ray casts. A ray that starts inside a shape hits it at the ray's origin, with a normal opposite to the ray. */

/* Finds the closest hit of each ray. */
CAROM_API carom_status carom_world_cast_rays_sized(const carom_world *world, const carom_ray *rays, size_t ray_size,
                                                   size_t count, const carom_query_filter *filter, carom_ray_hit *hits,
                                                   size_t hit_size);
static inline carom_status carom_world_cast_rays(const carom_world *world, const carom_ray *rays, size_t count,
                                                 const carom_query_filter *filter, carom_ray_hit *hits)
{
    return carom_world_cast_rays_sized(world, rays, sizeof *rays, count, filter, hits, sizeof *hits);
}

/* Finds any one hit of each ray. This is faster, and enough for a line-of-sight test. */
CAROM_API carom_status carom_world_cast_rays_any_sized(const carom_world *world, const carom_ray *rays, size_t ray_size,
                                                       size_t count, const carom_query_filter *filter,
                                                       carom_ray_hit *hits, size_t hit_size);
static inline carom_status carom_world_cast_rays_any(const carom_world *world, const carom_ray *rays, size_t count,
                                                     const carom_query_filter *filter, carom_ray_hit *hits)
{
    return carom_world_cast_rays_any_sized(world, rays, sizeof *rays, count, filter, hits, sizeof *hits);
}

/* Finds all hits of each ray, sorted, and stores them one ray after another. ends[i] is the total number of hits of
 * rays 0 to i. Only the first `capacity` hits are written; the last entry of `ends` is the capacity needed. */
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

/* Probe queries. Each translation and max_distance is in m. */

/* Sweeps the probe along the translation, without rotating it, and finds the first hit. If it starts inside a collider,
 * the normal is the direction that separates them. A probe that starts in contact, and moves along or away from the
 * surface, does not hit it. */
CAROM_API carom_status carom_world_cast_shape_sized(const carom_world *world, const carom_probe *probe,
                                                    carom_vec3 translation, const carom_query_filter *filter,
                                                    carom_hit *hit, size_t hit_size);
static inline carom_status carom_world_cast_shape(const carom_world *world, const carom_probe *probe,
                                                  carom_vec3 translation, const carom_query_filter *filter,
                                                  carom_hit *hit)
{
    return carom_world_cast_shape_sized(world, probe, translation, filter, hit, sizeof *hit);
}

/* The same for many probes, each with its own translation and hit. */
CAROM_API carom_status carom_world_cast_shapes_sized(const carom_world *world, const carom_probe *probes,
                                                     const carom_vec3 *translations, size_t count,
                                                     const carom_query_filter *filter, carom_hit *hits,
                                                     size_t hit_size);
static inline carom_status carom_world_cast_shapes(const carom_world *world, const carom_probe *probes,
                                                   const carom_vec3 *translations, size_t count,
                                                   const carom_query_filter *filter, carom_hit *hits)
{
    return carom_world_cast_shapes_sized(world, probes, translations, count, filter, hits, sizeof *hits);
}

/* The same for one probe, and every collider along the sweep. */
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

/* Finds the collider that is nearest to the probe, or penetrates it deepest, within max_distance. The closest point on
 * the probe is point + distance * normal. */
CAROM_API carom_status carom_world_find_closest_sized(const carom_world *world, const carom_probe *probe,
                                                      float max_distance, const carom_query_filter *filter,
                                                      carom_hit *hit, size_t hit_size);
static inline carom_status carom_world_find_closest(const carom_world *world, const carom_probe *probe,
                                                    float max_distance, const carom_query_filter *filter,
                                                    carom_hit *hit)
{
    return carom_world_find_closest_sized(world, probe, max_distance, filter, hit, sizeof *hit);
}

/* The same, for every collider within max_distance. */
CAROM_API carom_status carom_world_find_within_sized(const carom_world *world, const carom_probe *probe,
                                                     float max_distance, const carom_query_filter *filter,
                                                     carom_hit *hits, size_t hit_size, size_t capacity, size_t *count);
static inline carom_status carom_world_find_within(const carom_world *world, const carom_probe *probe,
                                                   float max_distance, const carom_query_filter *filter,
                                                   carom_hit *hits, size_t capacity, size_t *count)
{
    return carom_world_find_within_sized(world, probe, max_distance, filter, hits, sizeof *hits, capacity, count);
}

/* Finds the contact points that the probe would have as a collider, where it overlaps or is at most `margin` (m) away.
 * Each point is a hit, so a collider, or each triangle of a mesh, may give up to four. The probe needs a shape. */
CAROM_API carom_status carom_world_collide_shape_sized(const carom_world *world, const carom_probe *probe, float margin,
                                                       const carom_query_filter *filter, carom_hit *hits,
                                                       size_t hit_size, size_t capacity, size_t *count);
static inline carom_status carom_world_collide_shape(const carom_world *world, const carom_probe *probe, float margin,
                                                     const carom_query_filter *filter, carom_hit *hits, size_t capacity,
                                                     size_t *count)
{
    return carom_world_collide_shape_sized(world, probe, margin, filter, hits, sizeof *hits, capacity, count);
}

/* These list the colliders that overlap a probe, an axis-aligned box or a point. They test exact shapes, not just
 * AABBs. A hit names one overlapping triangle, and has no point, normal or distance; for those, use
 * carom_world_find_within. */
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

/* Queries against one shape at a pose, with no world. They work as carom_world_cast_rays, carom_world_cast_shape and
 * carom_world_find_closest do on a static body with one default collider. A hit's ids are not zero, but name nothing.
 * Of the filter, only skip_inside and hit_backs apply. */
CAROM_API carom_status carom_shape_cast_ray_sized(const carom_shape *shape, const carom_pose *pose,
                                                  const carom_ray *ray, size_t ray_size,
                                                  const carom_query_filter *filter, carom_hit *hit, size_t hit_size);
static inline carom_status carom_shape_cast_ray(const carom_shape *shape, const carom_pose *pose, const carom_ray *ray,
                                                const carom_query_filter *filter, carom_hit *hit)
{
    return carom_shape_cast_ray_sized(shape, pose, ray, sizeof *ray, filter, hit, sizeof *hit);
}

CAROM_API carom_status carom_shape_cast_shape_sized(const carom_shape *shape, const carom_pose *pose,
                                                    const carom_probe *probe, carom_vec3 translation,
                                                    const carom_query_filter *filter, carom_hit *hit, size_t hit_size);
static inline carom_status carom_shape_cast_shape(const carom_shape *shape, const carom_pose *pose,
                                                  const carom_probe *probe, carom_vec3 translation,
                                                  const carom_query_filter *filter, carom_hit *hit)
{
    return carom_shape_cast_shape_sized(shape, pose, probe, translation, filter, hit, sizeof *hit);
}

CAROM_API carom_status carom_shape_find_closest_sized(const carom_shape *shape, const carom_pose *pose,
                                                      const carom_probe *probe, float max_distance, carom_hit *hit,
                                                      size_t hit_size);
static inline carom_status carom_shape_find_closest(const carom_shape *shape, const carom_pose *pose,
                                                    const carom_probe *probe, float max_distance, carom_hit *hit)
{
    return carom_shape_find_closest_sized(shape, pose, probe, max_distance, hit, sizeof *hit);
}

CAROM_END_DECLS

#endif
