/* A ray cast against a mesh, one triangle per lane (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection",
 * 2013).
 *
 * In a frame where the ray is the z axis, the edge from p to q has the edge function w = p.y q.x - p.x q.y. The ray
 * hits a triangle if its three edge functions have the same sign, at
 *     t = (w0 z0 + w1 z1 + w2 z2) / (w0 + w1 + w2),   where wi is for the edge opposite vertex i
 * Two triangles compute exactly opposite values for a shared edge, so no ray passes between them. */
#include "query/ray_mesh.h"

#include "core/assert.h"
#include "narrowphase/pairs/pairs.h"

/* Positive if the ray passes on the inner side of an edge of a front-facing triangle. */
WIDE_INLINE wide edge_function(wide_vec3 from, wide_vec3 to)
{
    return wide_sub(wide_mul(from.y, to.x), wide_mul(from.x, to.y));
}

WIDE_INLINE wide_mask straddles_zero(wide_vec3 a)
{
    return wide_and(wide_less_equal(min_component(a), wide_zero()), wide_greater_equal(max_component(a), wide_zero()));
}

/* The distance to each triangle, or a negative one for a miss. */
WIDE_INLINE wide distance_to_triangles(const mesh_ray *ray, const wide_vec3 corners[3])
{
    wide_vec3 p[3];
    WIDE_UNROLL
    for (size_t i = 0; i < 3; i++) p[i] = wide_into_axes(ray->axes, wide_vec3_sub(corners[i], ray->origin));
    const wide_vec3 weights = {edge_function(p[1], p[2]), edge_function(p[2], p[0]), edge_function(p[0], p[1])};
    const wide total = sum_of_components(weights);
    wide_mask is_hit = wide_greater_equal(min_component(weights), wide_zero());
    if (ray->hits_backs) is_hit = wide_or(is_hit, wide_less_equal(max_component(weights), wide_zero()));
    /* The edge functions of a triangle seen edge-on can round to zero however far it is from the ray, so check its
     * bounds too. */
    const wide_mask in_bounds = wide_and(straddles_zero((wide_vec3){p[0].x, p[1].x, p[2].x}),
                                         straddles_zero((wide_vec3){p[0].y, p[1].y, p[2].y}));
    is_hit = wide_and_not(wide_and(is_hit, in_bounds), wide_equal(total, wide_zero()));
    return wide_select(is_hit, wide_div(wide_dot(weights, (wide_vec3){p[0].z, p[1].z, p[2].z}), total), wide_splat(-1));
}

static void test_leaf(mesh_ray *ray, uint32_t code)
{
    mesh_leaf leaf;
    WIDE_NAME(crm_read_leaf)(ray->mesh, code, &leaf);
    for (uint32_t first = 0; first < leaf.count; first += WIDE_LANES) {
        const wide distance = distance_to_triangles(ray, leaf.corners[first / WIDE_LANES]);
        const wide_floats distances = wide_to_array(distance);
        uint32_t bits = wide_mask_bits(wide_greater_equal(distance, wide_zero())) & wide_live_bits(leaf.count - first);
        for (; bits; bits &= bits - 1) {
            const uint32_t triangle = leaf.triangles[first + lowest_bit(bits)],
                           user_index = crm_mesh_user_index(ray->mesh, triangle);
            const float found = distances.of[lowest_bit(bits)];
            if (found > ray->limit || (found == ray->limit && user_index > ray->user_index)) continue;
            ray->limit = found;
            ray->triangle = triangle;
            ray->user_index = user_index;
        }
    }
}

/* The triangle's unit normal, flipped to oppose the direction. */
static carom_pos normal_facing(const crm_mesh *mesh, uint32_t triangle, carom_pos direction)
{
    carom_vec3 p[3];
    crm_mesh_corners(mesh, triangle, p);
    const carom_pos area =
        exact_cross(exact_sub(widened(p[1]), widened(p[0])), exact_sub(widened(p[2]), widened(p[0])));
    const double length = sqrt(exact_dot(area, area)), sign = exact_dot(area, direction) > 0 ? -1 : 1;
    return length > 0 ? exact_add_scaled((carom_pos){0}, area, sign / length) : exact_sub((carom_pos){0}, direction);
}

void WIDE_NAME(crm_open_mesh_ray)(const crm_query *query, uint32_t collider, const cast_path *path, float limit,
                                  mesh_ray *ray)
{
    const carom_shape *const shape = query->colliders->source[collider].shape;
    CRM_ASSERT(shape->kind == CRM_TRIANGLE);
    const frame transform = crm_frame_of(query, collider);
    const cast_path local = path_to_local(transform, path);
    ray->skipped = skip_distance(&local, widened(shape->centre), outer_radius(shape));
    ray->local = (cast_path){point_on(&local, ray->skipped), local.direction, local.length - ray->skipped};
    prepare_mesh_slabs(&ray->slabs, shape, ray->local.start, local.direction, vec3_splat(0));
    ray->mesh = shape->mesh;
    ray->rotation = transform.rotation;
    ray->hits_backs = query->filter.hit_backs || shape->mesh->sidedness == CRM_BOTH_SIDES;
    ray->user_index = CAROM_NO_TRIANGLE;
    ray->limit = (float)((double)limit * (1 + DISTANCE_SLACK) - ray->skipped);
    ray->top = WIDE_NAME(crm_next_leaf)(ray->mesh, push_mesh_root(ray->stack), &ray->slabs, true, ray->limit);
}

bool WIDE_NAME(crm_finish_mesh_ray)(mesh_ray *ray, float limit, crm_hit_mode mode, carom_hit *hit)
{
    ray->limit = (float)((double)limit * (1 + DISTANCE_SLACK) - ray->skipped);
    if (ray->limit < 0 || ray->top == ray->stack) return false;
    ray->origin = wide_vec3_splat(narrowed(ray->local.start));
    ray->axes = wide_contact_basis(wide_vec3_splat(narrowed(ray->local.direction)));
    for (stack_entry *top = ray->top;
         (top = WIDE_NAME(crm_next_leaf)(ray->mesh, top, &ray->slabs, true, ray->limit)) != ray->stack; top--) {
        test_leaf(ray, top->code);
        if (mode == CRM_ANY_HIT && ray->user_index != CAROM_NO_TRIANGLE && ray->limit <= ray->local.length) break;
    }
    if (ray->user_index == CAROM_NO_TRIANGLE) return false;
    hit->distance = ray->skipped + ray->limit;
    hit->normal = narrowed(exact_rotate(ray->rotation, normal_facing(ray->mesh, ray->triangle, ray->local.direction)));
    hit->triangle = ray->user_index;
    hit->material_index = crm_mesh_material_index(ray->mesh, ray->triangle);
    return true;
}
