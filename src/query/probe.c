/* Shape casts, overlaps and closest points against the world.
 *
 * The BVHs are traversed with the probe's AABB. The convex colliders that it reaches are queued by shape kind, and
 * tested in bundles. A batch has the same size on every backend, so every backend prunes the traversal at the same
 * points. */
#include "core/assert.h"
#include "core/tuning.h"
#include "query/bundle.h"
#include "query/probe_mesh.h"
#include "query/traversal.h"
#include "simd/index.h"

/* A convex collider or a plane. It is relative to the probe after that has advanced by `skipped`. */
typedef struct target {
    carom_vec3 offset; /* from the probe's centre to the target's */
    float radius;      /* of the target's bounding sphere; 0 for a plane */
    carom_quat rotation;
    crm_geometry geometry;
    double skipped; /* distance along the probe's path */
    const carom_shape *shape;
    uint32_t collider;
} target;

typedef struct target_batch {
    uint32_t count;
    target targets[CRM_MAX_LANES];
} target_batch;

typedef struct probe_query {
    const crm_query *query;
    const crm_probe *probe;
    cast_path path;     /* of the probe's centre */
    float radius;       /* of the probe's bounding sphere */
    crm_hit_list *list; /* takes all hits; if NULL, only the closest is kept */
    carom_hit best;
    float limit;            /* the maximum distance of interest; negative once the query is done */
    uint32_t pending_kinds; /* a bit for each batch that is not empty */
    target_batch pending[CRM_SHAPE_KINDS];
    uint32_t waiting; /* a mesh, whose triangles load while nearer nodes and colliders are tested; or 0 */
    mesh_probe opened;
} probe_query;

static bool is_cast(const probe_query *s) { return s->probe->type == CRM_PROBE_CAST; }

static void collect(probe_query *s, const carom_hit *hit)
{
    if (s->list) {
        crm_hits_add(s->list, hit);
    } else if (crm_hit_precedes(hit, &s->best)) {
        s->best = *hit;
        s->limit = s->probe->type == CRM_PROBE_OVERLAP ? STACK_END.distance : max_float((float)hit->distance, 0);
    }
}

static void test_targets(probe_query *s, crm_shape_kind kind, const target *targets, uint32_t count, float limit)
{
    probe_bundle bundle;
    WIDE_NAME(crm_open_bundle)(s->probe, s->probe->rotation, s->path.direction, &bundle);
    wide_records records;
    wide_floats remaining, skipped;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const target *const item = &targets[min_u32(lane, count - 1)];
        records.at[lane] = (char *)item;
        bundle.target_detail.source[lane] = item->shape;
        remaining.of[lane] = (float)(s->path.length - item->skipped);
        skipped.of[lane] = (float)item->skipped;
    }
    const wide_quad offset = wide_read(records, offsetof(target, offset));
    const wide_quad geometry = wide_read(records, offsetof(target, geometry));
    bundle.kind = kind;
    bundle.pair.b = (wide_shape){wide_read(records, offsetof(target, rotation)), wide_xyz(geometry), geometry.w,
                                 &bundle.target_detail};
    bundle.pair.offset = wide_xyz(offset);
    bundle.target_radius = offset.w;
    bundle.remaining = wide_load(remaining.of);
    bundle.limit = wide_sub(wide_splat(limit * (1 + DISTANCE_SLACK)), wide_load(skipped.of));
    bundle.is_live = wide_true();
    bundle.is_at_start = wide_equal(wide_load(skipped.of), wide_zero());
    probe_result result;
    WIDE_NAME(crm_test_bundle)(&bundle, &result);

    uint32_t bits = wide_mask_bits(result.is_hit) & wide_live_bits(count);
    lane_result lanes[WIDE_LANES];
    if (bits) store_lanes(&result, lanes);
    for (; bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits);
        const bool is_inside = wide_mask_bits(result.is_inside) >> lane & 1;
        if (is_inside && is_cast(s) && crm_query_skips_inside(s->query, targets[lane].collider)) continue;
        carom_hit hit = crm_hit_on(s->query, targets[lane].collider);
        place_hit(s->probe->type, &s->path, &lanes[lane], targets[lane].skipped, is_inside, &hit);
        collect(s, &hit);
    }
}

static void test_pending(probe_query *s, crm_shape_kind kind)
{
    const target_batch *const pending = &s->pending[kind];
    const float limit = s->limit;
    for (uint32_t first = 0; first < pending->count; first += WIDE_LANES)
        test_targets(s, kind, pending->targets + first, min_u32(pending->count - first, WIDE_LANES), limit);
    s->pending_kinds &= ~(1u << kind);
}

static void test_all_pending(probe_query *s)
{
    while (s->pending_kinds) test_pending(s, (crm_shape_kind)lowest_bit(s->pending_kinds));
}

/* A plane has no centre, so the probe's projection onto it serves as one. Returns that. */
static carom_pos approach_plane(const probe_query *s, frame transform, double *skipped)
{
    const carom_pos up = exact_rotate(transform.rotation, (carom_pos){0, 1, 0});
    const double height = exact_dot(exact_sub(s->path.start, transform.origin), up);
    const double descent = -exact_dot(s->path.direction, up), clearance = height - SKIP_MARGIN * s->radius;
    if (is_cast(s) && clearance > 0 && descent > 0) *skipped = clearance / descent;
    return exact_add_scaled(point_on(&s->path, *skipped), up, *skipped * descent - height);
}

/* Queues a convex collider or a plane. A full batch is tested at once. */
static void add_target(probe_query *s, uint32_t collider, const carom_shape *shape, frame transform)
{
    const bool is_plane = shape->kind == CRM_PLANE;
    const float radius = is_plane ? 0 : outer_radius(shape);
    double skipped = 0;
    const carom_pos centre =
        is_plane ? approach_plane(s, transform, &skipped) : point_to_world(transform, shape->centre);
    if (is_cast(s) && !is_plane) skipped = skip_distance(&s->path, centre, s->radius + radius);
    if (skipped > s->path.length) return;

    target_batch *const pending = &s->pending[shape->kind];
    if (!(s->pending_kinds >> shape->kind & 1)) pending->count = 0;
    s->pending_kinds |= 1u << shape->kind;
    pending->targets[pending->count++] =
        (target){.offset = narrowed(exact_add_scaled(exact_sub(centre, s->path.start), s->path.direction, -skipped)),
                 .radius = radius,
                 .rotation = transform.rotation,
                 .geometry = is_plane ? (crm_geometry){.radius = 0} : shape->geometry,
                 .skipped = skipped,
                 .shape = shape,
                 .collider = collider};
    if (pending->count == CRM_MAX_LANES) test_pending(s, shape->kind);
}

/* A fast path for an axis-aligned box probe: a collider whose AABB is inside it overlaps it. For a large box, that
 * is most of them. */
static bool box_contains_aabb(const probe_query *s, const crm_aabb *aabb)
{
    const crm_probe *const probe = s->probe;
    if (probe->type != CRM_PROBE_OVERLAP || probe->shape->kind != CRM_BOX ||
        !vec3_is_zero((carom_vec3){probe->rotation.x, probe->rotation.y, probe->rotation.z}))
        return false;
    const carom_pos half = widened(probe->shape->geometry.core);
    const carom_pos low = exact_sub(s->path.start, half), high = exact_add_scaled(s->path.start, half, 1);
    return low.x <= aabb->low[0] && low.y <= aabb->low[1] && low.z <= aabb->low[2] && aabb->high[0] <= high.x &&
           aabb->high[1] <= high.y && aabb->high[2] <= high.z;
}

/* Whether the probe is a capsule that stands on a collider's axis, as when a character tests for room to stand up. */
static bool is_on_axis_of(const probe_query *s, const carom_shape *shape, frame transform)
{
    const carom_vec3 offset = quat_rotate(quat_inverse(transform.rotation), pos_sub(s->path.start, transform.origin));
    return s->probe->shape->kind == CRM_CAPSULE && fabsf(offset.y) <= s->radius &&
           fabsf(offset.x) + fabsf(offset.z) <= CRM_MOVER_SKIN * 8 * shape->geometry.radius;
}

/* The convex colliders go first, because they are cheaper and may clip the cast. */
static void finish_tests(probe_query *s)
{
    test_all_pending(s);
    if (!s->waiting) return;
    carom_hit hit = crm_hit_on(s->query, s->waiting);
    s->waiting = 0;
    if (WIDE_NAME(crm_finish_mesh_probe)(&s->opened, &s->path, s->limit, &hit)) collect(s, &hit);
}

static void add_collider(probe_query *s, uint32_t collider)
{
    const carom_shape *const shape = s->query->colliders->source[collider].shape;
    if (shape->kind == CRM_TRIANGLE) {
        if (s->waiting) finish_tests(s);
        WIDE_NAME(crm_open_mesh_probe)(s->query, s->probe, s->waiting = collider, &s->path, s->limit, &s->opened);
        return;
    }
    if (box_contains_aabb(s, &s->query->colliders->aabb[collider])) {
        const carom_hit hit = crm_hit_on(s->query, collider);
        collect(s, &hit);
        return;
    }
    const frame transform = crm_frame_of(s->query, collider);
    if (crm_query_spares(s->query, collider) && !is_cast(s) && is_on_axis_of(s, shape, transform)) return;
    add_target(s, collider, shape, transform);
}

static void run_probe(const crm_query *query, const crm_probe *probe, crm_hit_mode mode, crm_hit_list *hits)
{
    CRM_ASSERT(probe->shape->kind < CRM_TRIANGLE);
    probe_query s;
    s.query = query;
    s.probe = probe;
    s.path = cast_path_of(point_to_world((frame){probe->position, probe->rotation}, probe->shape->centre),
                          probe->translation);
    s.radius = outer_radius(probe->shape);
    s.list = mode == CRM_ALL_HITS ? hits : NULL;
    s.best = CRM_NO_HIT;
    s.limit = is_cast(&s) ? (float)s.path.length : probe->max_distance;
    s.pending_kinds = s.waiting = 0;
    slab_ray slabs;
    prepare_slab_ray(&slabs, s.path.start, is_cast(&s) ? s.path.direction : (carom_pos){0},
                     vec3_add(half_extents_of_probe(probe->shape, probe->rotation), vec3_splat(query->margin)));

    stack_entry stack[DESCENT_STACK_SIZE(CRM_TREE_MAX_HEIGHT)];
    for (stack_entry *top = push_roots(query, stack); top != stack; top = pop_beyond(top, s.limit)) {
        if (s.waiting && top->distance > s.opened.skipped + s.opened.top->distance) {
            finish_tests(&s);
            continue;
        }
        if (top->code < CODE_COLLIDER) {
            top = WIDE_NAME(crm_descend_tree)(query, top, &slabs, is_cast(&s), s.limit);
            CRM_ASSERT(top < stack + sizeof stack / sizeof *stack);
            continue;
        }
        const uint32_t collider = (top--)->code & CODE_INDEX;
        if (crm_query_accepts(query, collider)) add_collider(&s, collider);
        /* A hit found now may prune the next node. */
        if (mode != CRM_ALL_HITS && top->code < CODE_COLLIDER) test_all_pending(&s);
    }
    finish_tests(&s);
    if (mode != CRM_ALL_HITS) crm_hit_write(hits, 0, &s.best);
}

const crm_probe_kernels WIDE_NAME(crm_probe_kernels) = {run_probe};
