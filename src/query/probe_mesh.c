/* Traverses a mesh's BVH with a probe, in the mesh's frame, and tests each leaf with one triangle per lane. */
#include "query/probe_mesh.h"

#include "query/bundle.h"
#include "query/mesh_traversal.h"

typedef struct mesh_probe {
    probe_bundle bundle;
    const crm_mesh *mesh;
    cast_path path; /* from near the mesh */
    bool is_at_start, hits_backs, skips_inside;
    float limit; /* the maximum distance of interest; negative once the query is done */
    struct {
        uint32_t triangle, user_index;
        lane_result lane;
        double distance;
        float skipped;
        bool is_inside;
    } best;
} mesh_probe;

static void keep_best(mesh_probe *s, const probe_result *result, uint32_t bits, const uint32_t *triangles,
                      float skipped)
{
    lane_result lanes[WIDE_LANES];
    store_lanes(result, lanes);
    const crm_probe_type type = s->bundle.type;
    for (; bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits), user_index = crm_mesh_user_index(s->mesh, triangles[lane]);
        const bool is_inside = wide_mask_bits(result->is_inside) >> lane & 1;
        const double distance =
            type == CRM_PROBE_OVERLAP ? 0 : distance_of_lane(type, &lanes[lane], skipped, is_inside);
        if (distance > s->best.distance || (distance == s->best.distance && user_index > s->best.user_index)) continue;
        s->best.triangle = triangles[lane];
        s->best.user_index = user_index;
        s->best.lane = lanes[lane];
        s->best.distance = distance;
        s->best.skipped = skipped;
        s->best.is_inside = is_inside;
    }
}

/* A cast skips to where it reaches the leaf's AABB. That point is subtracted as two floats, so that it is exact. */
static void test_leaf(mesh_probe *s, uint32_t code, float skipped)
{
    probe_bundle *const bundle = &s->bundle;
    const carom_pos at = point_on(&s->path, skipped);
    const carom_vec3 coarse = narrowed(at), fine = narrowed(exact_sub(at, widened(coarse)));
    bundle->remaining = wide_splat((float)(s->path.length - skipped));
    bundle->limit = wide_splat(s->limit * (1 + DISTANCE_SLACK) - skipped);
    bundle->is_at_start = s->is_at_start && skipped == 0 ? wide_true() : wide_false();
    mesh_leaf leaf;
    WIDE_NAME(crm_read_leaf)(s->mesh, code, &leaf);
    for (uint32_t first = 0; first < leaf.count; first += WIDE_LANES) {
        const wide_vec3 *const p = leaf.corners[first / WIDE_LANES];
        const wide_vec3 u = wide_vec3_sub(p[1], p[0]), v = wide_vec3_sub(p[2], p[0]);
        bundle->target_detail.corner[1] = u;
        bundle->target_detail.corner[2] = v;
        bundle->target_radius = wide_sqrt(wide_max(wide_length_squared(u), wide_length_squared(v)));
        bundle->pair.offset = wide_vec3_sub(wide_vec3_sub(p[0], wide_vec3_splat(coarse)), wide_vec3_splat(fine));
        bundle->is_live =
            s->hits_backs ? wide_true() : wide_less_equal(wide_dot(wide_cross(u, v), bundle->direction), wide_zero());
        probe_result result;
        WIDE_NAME(crm_test_bundle)(bundle, &result);
        const wide_mask counts = s->skips_inside ? wide_and_not(result.is_hit, result.is_inside) : result.is_hit;
        const uint32_t bits = wide_mask_bits(counts) & wide_live_bits(leaf.count - first);
        if (bits) keep_best(s, &result, bits, leaf.triangles + first, skipped);
    }
    /* Only now, so that every backend prunes at the same points. */
    if (s->best.user_index == CAROM_NO_TRIANGLE) return;
    s->limit = bundle->type == CRM_PROBE_OVERLAP ? STACK_END.distance
                                                 : min_float(max_float((float)s->best.distance, 0), s->limit);
}

static void traverse(mesh_probe *s, const slab_ray *slabs)
{
    const bool is_cast = s->bundle.type == CRM_PROBE_CAST;
    stack_entry stack[STACK_SIZE(CRM_MESH_MAX_DEPTH)];
    for (stack_entry *top = push_mesh_root(stack); top != stack; top = pop_beyond(top, s->limit)) {
        const stack_entry leaf = descend_mesh(s->mesh, &top, slabs, is_cast, s->limit);
        if (leaf.code) test_leaf(s, leaf.code, is_cast ? leaf.distance : 0);
    }
}

bool WIDE_NAME(crm_probe_mesh)(const crm_query *query, const crm_probe *probe, uint32_t collider, const cast_path *path,
                               float limit, carom_hit *hit)
{
    const carom_shape *const shape = query->colliders->source[collider].shape;
    const bool is_cast = probe->type == CRM_PROBE_CAST;
    const frame transform = frame_of(query, collider);
    const carom_quat rotation = quat_mul(quat_inverse(transform.rotation), probe->rotation);
    mesh_probe s;
    s.mesh = shape->mesh;
    s.path = path_to_local(transform, path);
    const float radii = outer_radius(shape) + outer_radius(probe->shape);
    const double skipped = is_cast ? skip_distance(&s.path, widened(shape->centre), radii) : 0;
    s.limit = is_cast ? (float)((double)limit * (1 + DISTANCE_SLACK) - skipped) : limit;
    if (s.limit < 0) return false;
    s.path = (cast_path){point_on(&s.path, skipped), s.path.direction, s.path.length - skipped};
    s.is_at_start = skipped == 0;
    s.hits_backs = !is_cast || query->filter.hit_backs || s.mesh->sidedness == CRM_BOTH_SIDES;
    s.skips_inside = is_cast && crm_query_skips_inside(query, collider);
    s.best.user_index = CAROM_NO_TRIANGLE;
    s.best.distance = INFINITY;

    WIDE_NAME(crm_open_bundle)(probe, rotation, s.path.direction, &s.bundle);
    s.bundle.kind = CRM_TRIANGLE;
    s.bundle.pair.b =
        (wide_shape){wide_quat_splat(QUAT_IDENTITY), wide_vec3_zero(), wide_zero(), &s.bundle.target_detail};
    s.bundle.target_detail.corner[0] = wide_vec3_zero();
    for (size_t lane = 0; lane < WIDE_LANES; lane++) s.bundle.target_detail.source[lane] = shape;
    slab_ray slabs;
    prepare_mesh_slabs(&slabs, shape, s.path.start, is_cast ? s.path.direction : (carom_pos){0},
                       half_extents_of_probe(probe->shape, rotation));
    traverse(&s, &slabs);
    if (s.best.user_index == CAROM_NO_TRIANGLE) return false;

    hit->triangle = s.best.user_index;
    hit->material_index = crm_mesh_material_index(s.mesh, s.best.triangle);
    s.best.lane.point = quat_rotate(transform.rotation, s.best.lane.point);
    s.best.lane.normal = quat_rotate(transform.rotation, s.best.lane.normal);
    place_hit(probe->type, path, &s.best.lane, skipped + s.best.skipped, s.best.is_inside, hit);
    return true;
}
