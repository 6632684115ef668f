/* Traverses a mesh's BVH with a probe, in the mesh's frame, and tests each leaf with one triangle per lane. */
#include "query/probe_mesh.h"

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
    bundle->is_at_start = s->skipped == 0 && skipped == 0 ? wide_true() : wide_false();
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

static stack_entry *next_probed_leaf(const mesh_probe *s, stack_entry *top)
{
    return WIDE_NAME(crm_next_leaf)(s->mesh, top, &s->slabs, s->probe->type == CRM_PROBE_CAST, s->limit);
}

static float local_limit(const mesh_probe *s, float limit)
{
    return s->probe->type == CRM_PROBE_CAST ? (float)((double)limit * (1 + DISTANCE_SLACK) - s->skipped) : limit;
}

void WIDE_NAME(crm_open_mesh_probe)(const crm_query *query, const crm_probe *probe, uint32_t collider,
                                    const cast_path *path, float limit, mesh_probe *s)
{
    const carom_shape *const shape = query->colliders->source[collider].shape;
    const bool is_cast = probe->type == CRM_PROBE_CAST;
    const frame transform = crm_frame_of(query, collider);
    const cast_path local = path_to_local(transform, path);
    s->probe = probe;
    s->shape = shape;
    s->mesh = shape->mesh;
    s->mesh_rotation = transform.rotation;
    s->probe_rotation = quat_mul(quat_inverse(transform.rotation), probe->rotation);
    s->skipped =
        is_cast ? skip_distance(&local, widened(shape->centre), outer_radius(shape) + outer_radius(probe->shape)) : 0;
    s->path = (cast_path){point_on(&local, s->skipped), local.direction, local.length - s->skipped};
    s->hits_backs = !is_cast || query->filter.hit_backs || s->mesh->sidedness == CRM_BOTH_SIDES;
    s->skips_inside = is_cast && crm_query_skips_inside(query, collider);
    prepare_mesh_slabs(&s->slabs, shape, s->path.start, is_cast ? s->path.direction : (carom_pos){0},
                       half_extents_of_probe(probe->shape, s->probe_rotation));
    if (!is_cast) prepare_mesh_distances(&s->slabs, s->mesh);
    s->limit = local_limit(s, limit);
    s->top = next_probed_leaf(s, push_mesh_root(s->stack));
}

bool WIDE_NAME(crm_finish_mesh_probe)(mesh_probe *s, const cast_path *path, float limit, carom_hit *hit)
{
    const bool is_cast = s->probe->type == CRM_PROBE_CAST;
    s->limit = local_limit(s, limit);
    if (s->limit < 0 || s->top == s->stack) return false;
    s->best.user_index = CAROM_NO_TRIANGLE;
    s->best.distance = INFINITY;
    probe_bundle *const bundle = &s->bundle;
    WIDE_NAME(crm_open_bundle)(s->probe, s->probe_rotation, s->path.direction, bundle);
    bundle->kind = CRM_TRIANGLE;
    bundle->wants_first_only = true;
    bundle->pair.b =
        (wide_shape){wide_quat_splat(QUAT_IDENTITY), wide_vec3_zero(), wide_zero(), &bundle->target_detail};
    bundle->target_detail.corner[0] = wide_vec3_zero();
    for (size_t lane = 0; lane < WIDE_LANES; lane++) bundle->target_detail.source[lane] = s->shape;
    for (stack_entry *top = s->top; (top = next_probed_leaf(s, top)) != s->stack; top--)
        test_leaf(s, top->code, is_cast ? top->distance : 0);
    if (s->best.user_index == CAROM_NO_TRIANGLE) return false;

    hit->triangle = s->best.user_index;
    hit->material_index = crm_mesh_material_index(s->mesh, s->best.triangle);
    s->best.lane.point = quat_rotate(s->mesh_rotation, s->best.lane.point);
    s->best.lane.normal = quat_rotate(s->mesh_rotation, s->best.lane.normal);
    place_hit(s->probe->type, path, &s->best.lane, s->skipped + s->best.skipped, s->best.is_inside, hit);
    return true;
}
