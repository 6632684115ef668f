/* Decides which spheres count as large, and collides shapes with a flat facet of each, one pair per lane.
 *
 * For small angles, a flat body on a sphere of radius R rocks at the angular frequency
 *
 *     omega^2 = g R / k^2
 *
 * where k is its radius of gyration about the contact point. A facet is used if R is very large, or if omega dt is too
 * high. One of radius r holds the body up to r^2 / 2R clear of the sphere. The limits are in tuning.h. */
#include "narrowphase/contact/large_sphere.h"

#include "core/assert.h"

/* k^2 for a box that lies on its largest face, about the axis in that face with the fastest rocking. */
static float min_gyration_squared(carom_vec3 half)
{
    const float shortest = min_float(half.x, min_float(half.y, half.z)),
                longest = max_float(half.x, max_float(half.y, half.z));
    return (vec3_dot(half, half) - longest * longest) / 3 + shortest * shortest;
}

static bool has_large_sphere(const crm_scene *scene, const crm_step *step, uint32_t pair)
{
    const float radius = scene->colliders->placement[scene->pairs->a[pair]].geometry.radius;
    if (radius <= CRM_LARGE_SPHERE_MIN_RADIUS * scene->pairs->axis[pair].size) return false;
    const crm_geometry other = scene->colliders->placement[scene->pairs->b[pair]].geometry;
    const float outer = vec3_length(other.core) + other.radius;
    if (radius > CRM_LARGE_SPHERE_RADIUS * outer) return true;

    /* Compares (omega dt)^2 with its limit. */
    const float gravity_dt2 = vec3_length(step->gravity) * step->dt * step->dt;
    const float gyration_squared = min_gyration_squared(vec3_add(other.core, vec3_splat(other.radius)));
    const bool is_too_fast =
        radius * gravity_dt2 > CRM_MAX_ROCKING_FREQUENCY * CRM_MAX_ROCKING_FREQUENCY * gyration_squared;
    return is_too_fast && radius > CRM_LARGE_SPHERE_MIN_RADIUS * outer;
}

uint32_t WIDE_NAME(crm_partition_large_spheres)(const crm_scene *scene, const crm_step *step, uint32_t kinds,
                                                uint32_t *pairs, uint32_t count)
{
    CRM_ASSERT(kinds / CRM_SHAPE_KINDS == CRM_SPHERE);
    const uint32_t other = kinds % CRM_SHAPE_KINDS;
    if (other == CRM_SPHERE || other == CRM_TRIANGLE || other == CRM_PLANE) return count;
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t pair = pairs[i];
        if (!has_large_sphere(scene, step, pair)) continue;
        pairs[i] = pairs[--count];
        pairs[count] = pair;
    }
    return count;
}

/* A rotation that takes y to `up`: the shortest one, or if up.y < 0, a half turn about x and then the shortest one from
 * -y. */
WIDE_INLINE wide_quat rotation_from_y(wide_vec3 up)
{
    const wide w = wide_add(wide_one(), wide_abs(up.y)), zero = wide_zero();
    const wide_quat rotation = wide_quat_select(wide_less(up.y, zero), (wide_quat){w, up.x, zero, up.z},
                                                (wide_quat){up.z, zero, wide_neg(up.x), w});
    const wide scale = wide_div(wide_one(), wide_sqrt(wide_add(w, w)));
    return wide_quad_of(wide_scale(wide_xyz(rotation), scale), wide_mul(rotation.w, scale));
}

/* The share of `offset` that is within `radius`. */
WIDE_INLINE wide share_within(wide_vec3 offset, wide radius)
{
    return wide_div(radius, wide_max(wide_length(offset), radius));
}

void WIDE_NAME(crm_collide_with_large_sphere)(const crm_step *step, uint32_t kinds, const wide_placement *a,
                                              const wide_placement *b, const wide_detail *detail_b,
                                              const wide_vec3 *centre_offset, const wide *reach,
                                              wide_manifold *manifold)
{
    const wide_vec3 centre_b = wide_vec3_add(*centre_offset, b->offset), outwards = wide_vec3_sub(centre_b, a->offset);
    const wide_shape shape = {b->rotation, b->core, b->radius, detail_b};
    WIDE_NAME(crm_collide_shapes)
    (CRM_SPHERE, kinds % CRM_SHAPE_KINDS,
     &(wide_shape_pair){.a = {a->rotation, a->core, a->radius, NULL}, .b = shape, .offset = outwards, .reach = *reach},
     manifold);
    const wide_vec3 nearest = wide_scale(manifold->normal, wide_add(a->radius, manifold->separation));

    /* The facet lies under the shape's centre, if the nearest point is then well within it, and otherwise at that
     * point. */
    const float clearance = CRM_LARGE_SPHERE_CLEARANCE * vec3_length(step->gravity) * step->dt * step->dt;
    const wide outer = wide_add(wide_length(b->core), b->radius);
    const wide facet = wide_select(wide_greater(a->radius, wide_times(outer, CRM_LARGE_SPHERE_RADIUS)), a->radius,
                                   wide_sqrt(wide_times(a->radius, 2 * clearance)));
    const wide_vec3 aside =
        wide_vec3_sub(wide_scale(outwards, wide_mul(a->radius, wide_inverse_or_zero(wide_length(outwards)))),
                      wide_scale(manifold->normal, a->radius));
    const wide share = wide_clamp(wide_sub(wide_splat(2), wide_div(wide_times(wide_length(aside), 2), facet)),
                                  wide_zero(), wide_one());
    const wide_vec3 middle = wide_add_scaled(wide_scale(manifold->normal, a->radius), aside, share);
    const wide_vec3 up = wide_scale(middle, wide_inverse_or_zero(wide_length(middle)));
    const wide_shape_pair pair = {
        .a = shape,
        .b = {rotation_from_y(up), wide_vec3_zero(), wide_zero(), NULL},
        .offset = wide_scale(up, wide_sub(a->radius, wide_dot(outwards, up))),
        .reach = wide_add(*reach, wide_splat(clearance)),
    };
    WIDE_NAME(crm_collide_shapes)(kinds % CRM_SHAPE_KINDS, CRM_PLANE, &pair, manifold);

    /* Points beyond the facet are drawn in towards the nearest one. The shapes were collided in the other order, so
     * all are then moved onto the facet, relative to a's centre of mass. */
    const wide_vec3 from = wide_vec3_sub(nearest, outwards);
    const wide least_gap = wide_sub(wide_dot(nearest, up), a->radius);
    manifold->normal = up;
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide_mask is_used = is_present(manifold->gap[i]);
        const wide_vec3 beyond = wide_vec3_sub(manifold->point[i], from);
        const wide excess = wide_keep(is_used, wide_sub(wide_one(), share_within(beyond, facet)));
        manifold->gap[i] = wide_add_product(manifold->gap[i], wide_sub(least_gap, manifold->gap[i]), excess);
        manifold->point[i] =
            wide_vec3_add(centre_b, wide_sub_scaled(wide_sub_scaled(manifold->point[i], beyond, excess), up,
                                                    wide_keep(is_used, manifold->gap[i])));
    }
}
