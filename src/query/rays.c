/* Ray casts against the world, in batches.
 *
 * The rays of a batch traverse the BVHs in turn, one node each, so that their cache misses overlap. When every ray
 * has reached a collider or finished, the colliders are grouped by shape kind and tested one ray per lane.
 * traversal.h has the slab test, and ray_convex.h and ray_mesh.c the tests against shapes. */
#include "body/wide_collider.h"
#include "core/assert.h"
#include "query/ray_convex.h"
#include "query/ray_mesh.h"
#include "query/traversal.h"

/* A batch has fewer rays if the BVHs are so tall that its traversal stacks would not fit. */
enum { BATCH_RAYS = 64, BATCH_STACK_SIZE = 3072 };
_Static_assert(BATCH_STACK_SIZE >= STACK_SIZE(CRM_TREE_MAX_HEIGHT), "one ray always fits");

typedef struct ray_state {
    slab_ray slabs;
    float limit;       /* the maximum distance of interest; negative once the ray is done */
    uint32_t collider; /* the one to be tested */
    stack_entry *top;
    cast_path path;
} ray_state;

/* A subset of a batch's rays, by index. */
typedef struct ray_list {
    uint32_t count, rays[BATCH_RAYS];
} ray_list;

typedef struct ray_batch {
    const crm_query *query;
    crm_hit_mode mode;
    crm_hit_list *hits;
    size_t first_hit;
    ray_state rays[BATCH_RAYS];
} ray_batch;

/* Fills in the hit's point and fraction, and records it. */
WIDE_INLINE void record_hit(ray_batch *batch, uint32_t ray_index, carom_hit *hit)
{
    ray_state *const ray = &batch->rays[ray_index];
    if (hit->distance > ray->path.length) return;
    if (hit->started_inside) {
        if (crm_query_skips_inside(batch->query, (uint32_t)hit->collider.bits)) return;
        hit->distance = 0;
        hit->normal = narrowed(exact_sub((carom_pos){0}, ray->path.direction));
    }
    hit->point = point_on(&ray->path, hit->distance);
    hit->fraction = fraction_of(&ray->path, hit->distance);
    if (batch->mode == CRM_ALL_HITS) {
        crm_hits_add(batch->hits, hit);
    } else if (crm_hit_precedes(hit, crm_hit_at(batch->hits, batch->first_hit + ray_index))) {
        crm_hit_write(batch->hits, batch->first_hit + ray_index, hit);
        ray->limit = batch->mode == CRM_ANY_HIT ? STACK_END.distance : (float)hit->distance;
    }
}

WIDE_INLINE interval clip_to_shape(const crm_colliders *colliders, crm_shape_kind kind, wide_index index,
                                   const wide_placement *shape, line l)
{
    if (kind == CRM_SPHERE) return clip_to_sphere(l, wide_zero(), shape->radius);
    if (kind == CRM_BOX) return clip_to_box(l, shape->core);

    const carom_shape *sources[WIDE_LANES];
    wide_records records;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        sources[lane] = colliders->source[index.of[lane]].shape;
        records.at[lane] = (char *)sources[lane];
    }
    if (kind == CRM_HULL) return clip_to_hull(l, sources);
    const wide_quad ends = kind == CRM_CAPSULE
                               ? (wide_quad){wide_neg(shape->core.y), wide_zero(), shape->core.y, wide_zero()}
                               : wide_read(records, offsetof(carom_shape, ends));
    if (kind == CRM_FRUSTUM) return clip_to_frustum(l, ends);
    return clip_to_capsule(
        l, (wide_quad){ends.x, wide_add(ends.y, shape->radius), ends.z, wide_add(ends.w, shape->radius)});
}

/* Tests up to a bundle of rays, each against its own convex collider of this kind. */
static void test_convex(ray_batch *batch, crm_shape_kind kind, const uint32_t *ray_indices, uint32_t count)
{
    CRM_ASSERT(kind < CRM_TRIANGLE && count >= 1 && count <= WIDE_LANES);
    const crm_bodies *const bodies = batch->query->bodies;
    const crm_colliders *const colliders = batch->query->colliders;
    struct {
        carom_vec3 origin;
        float remaining;
        carom_vec3 direction;
        float zero;
    } nearby[WIDE_LANES]; /* each ray, advanced to near its body and relative to the centre of mass */
    double skipped[WIDE_LANES] = {0};
    wide_index index, rows, lanes;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const ray_state *const ray = &batch->rays[ray_indices[lanes.of[lane] = min_u32(lane, count - 1)]];
        index.of[lane] = ray->collider;
        rows.of[lane] = crm_body_row(bodies, colliders->body[ray->collider]);
        if (lane >= count) continue;
        const crm_placement *const placement = &colliders->placement[ray->collider];
        const carom_pos centre = bodies->position[rows.of[lane]].at;
        skipped[lane] = skip_distance(&ray->path, centre, placement->max_extent + placement->geometry.radius);
        nearby[lane].origin =
            narrowed(exact_add_scaled(exact_sub(ray->path.start, centre), ray->path.direction, skipped[lane]));
        nearby[lane].direction = narrowed(ray->path.direction);
        nearby[lane].remaining = (float)(ray->path.length - skipped[lane]);
        nearby[lane].zero = 0;
    }
    const wide_records records = WIDE_AT(nearby, lanes.of);
    const wide_quad origin = wide_read(records, 0), direction = wide_read(records, sizeof(float[4]));
    const wide_placement shape =
        wide_rotate_placement(wide_read_placement(colliders, index), wide_read(WIDE_AT(bodies->rotation, rows.of), 0));
    const wide_axes axes = wide_axes_of(shape.rotation);
    const line l = {wide_into_axes(axes, wide_vec3_sub(wide_xyz(origin), shape.offset)),
                    wide_into_axes(axes, wide_xyz(direction))};
    const interval inside = clip_to_shape(colliders, kind, index, &shape, l);

    const wide_mask is_hit = wide_and(wide_less_equal(inside.enter, wide_min(inside.leave, origin.w)),
                                      wide_greater(inside.leave, wide_zero()));
    const wide_vec3 normal = unit_or(wide_out_of_axes(axes, inside.normal), wide_vec3_neg(wide_xyz(direction)));
    const wide_floats enter = wide_to_array(inside.enter);
    const wide_floats x = wide_to_array(normal.x), y = wide_to_array(normal.y), z = wide_to_array(normal.z);
    for (uint32_t bits = wide_mask_bits(is_hit) & wide_live_bits(count); bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits);
        const double distance = skipped[lane] + enter.of[lane], length = batch->rays[ray_indices[lane]].path.length;
        carom_hit hit = crm_hit_on(batch->query, index.of[lane]);
        hit.distance = distance < length ? distance : length;
        hit.normal = (carom_vec3){x.of[lane], y.of[lane], z.of[lane]};
        hit.started_inside = distance < 0;
        record_hit(batch, ray_indices[lane], &hit);
    }
}

/* A plane can be hit any distance from its origin, so this is all in double. */
static void test_plane(ray_batch *batch, uint32_t ray_index)
{
    const ray_state *const ray = &batch->rays[ray_index];
    const frame transform = frame_of(batch->query, ray->collider);
    const carom_pos up = exact_rotate(transform.rotation, (carom_pos){0, 1, 0});
    const double height = exact_dot(exact_sub(ray->path.start, transform.origin), up);
    const double descent = -exact_dot(ray->path.direction, up);
    if (height >= 0 && descent <= 0) return;
    carom_hit hit = crm_hit_on(batch->query, ray->collider);
    hit.started_inside = height < 0;
    hit.distance = hit.started_inside ? 0 : height / descent;
    hit.normal = narrowed(up);
    record_hit(batch, ray_index, &hit);
}

static void finish_mesh(ray_batch *batch, uint32_t ray_index, uint32_t collider, mesh_ray *opened)
{
    carom_hit hit = crm_hit_on(batch->query, collider);
    if (WIDE_NAME(crm_finish_mesh_ray)(opened, batch->rays[ray_index].limit, batch->mode, &hit))
        record_hit(batch, ray_index, &hit);
}

static void test_mesh(ray_batch *batch, uint32_t ray_index)
{
    const ray_state *const ray = &batch->rays[ray_index];
    mesh_ray opened;
    WIDE_NAME(crm_open_mesh_ray)(batch->query, ray->collider, &ray->path, ray->limit, &opened);
    finish_mesh(batch, ray_index, ray->collider, &opened);
}

/* Prefetches what test_convex will read, and what a hit then reports. */
WIDE_INLINE void prefetch_pose(const crm_query *query, uint32_t collider)
{
    const uint32_t row = crm_body_row(query->bodies, query->colliders->body[collider]);
    crm_prefetch(&query->colliders->placement[collider]);
    crm_prefetch(&query->colliders->placement[collider].max_extent);
    crm_prefetch(&query->colliders->flags[collider]);
    crm_prefetch(&query->colliders->ids.slots.items[collider]);
    crm_prefetch(&query->colliders->material[collider]);
    crm_prefetch(&query->colliders->user_data[collider]);
    crm_prefetch(&query->bodies->user_data[row]);
    crm_prefetch(&query->bodies->position[row]);
    crm_prefetch(&query->bodies->rotation[row]);
}

/* Pops the collider on top of each ray's stack, and tests it. */
static void test_colliders(ray_batch *batch, const ray_list *at_collider)
{
    ray_list by_kind[CRM_SHAPE_KINDS];
    for (uint32_t i = 0; i < at_collider->count; i++)
        prefetch_pose(batch->query, batch->rays[at_collider->rays[i]].top->code & CODE_INDEX);
    for (size_t kind = 0; kind < CRM_SHAPE_KINDS; kind++) by_kind[kind].count = 0;
    for (uint32_t i = 0; i < at_collider->count; i++) {
        ray_state *const ray = &batch->rays[at_collider->rays[i]];
        const stack_entry next = *ray->top--;
        CRM_ASSERT((next.code & ~CODE_INDEX) == CODE_COLLIDER);
        ray->collider = next.code & CODE_INDEX;
        if (next.distance > ray->limit || !crm_query_accepts(batch->query, ray->collider)) continue;
        ray_list *const same_kind = &by_kind[crm_collider_kind(batch->query->colliders, ray->collider)];
        same_kind->rays[same_kind->count++] = at_collider->rays[i];
    }
    for (crm_shape_kind kind = 0; kind < CRM_TRIANGLE; kind++)
        for (uint32_t first = 0; first < by_kind[kind].count; first += WIDE_LANES)
            test_convex(batch, kind, by_kind[kind].rays + first, min_u32(by_kind[kind].count - first, WIDE_LANES));
    for (uint32_t i = 0; i < by_kind[CRM_TRIANGLE].count; i++) test_mesh(batch, by_kind[CRM_TRIANGLE].rays[i]);
    for (uint32_t i = 0; i < by_kind[CRM_PLANE].count; i++) test_plane(batch, by_kind[CRM_PLANE].rays[i]);
}

/* Visits one node per ray. The slab tests have a loop of their own, so that none depends on the previous ray's
 * pushes. */
static void visit_nodes(ray_batch *batch, const ray_list *at_node, uint32_t *next_codes)
{
    struct {
        float distances[CRM_TREE_WIDTH];
        const crm_node *node;
        uint32_t code, bits;
    } visits[BATCH_RAYS];
    const uint32_t count = at_node->count;
    for (uint32_t i = 0; i < count; i++) {
        visits[i].code = batch->rays[at_node->rays[i]].top->code;
        visits[i].node = node_of(batch->query, visits[i].code);
        crm_prefetch_node(visits[i].node);
    }
    for (uint32_t i = 0; i < count; i++) {
        const ray_state *const ray = &batch->rays[at_node->rays[i]];
        visits[i].bits = slab_test_children(visits[i].node, &ray->slabs, ray->limit, visits[i].distances);
    }
    for (uint32_t i = 0; i < count; i++) {
        ray_state *const ray = &batch->rays[at_node->rays[i]];
        ray->top = push_children(ray->top - 1, visits[i].node->child, child_tag(visits[i].node, visits[i].code),
                                 visits[i].bits, visits[i].distances);
        next_codes[i] = ray->top->code;
    }
}

/* Adds each ray to the list for its next stack entry, or to neither if it is done. `rays` may alias either list. The
 * choice is unpredictable, so this is branchless: a ray is written to both lists and counted in at most one. */
WIDE_INLINE void partition_rays(const uint32_t *rays, const uint32_t *next_codes, uint32_t count, ray_list *at_node,
                                ray_list *at_collider)
{
    CRM_ASSERT(at_collider->count + count <= BATCH_RAYS);
    uint32_t node_count = 0, collider_count = at_collider->count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t ray_index = rays[i], next = next_codes[i] & ~CODE_INDEX;
        at_node->rays[node_count] = at_collider->rays[collider_count] = ray_index;
        node_count += next < CODE_COLLIDER;
        collider_count += next == CODE_COLLIDER;
    }
    at_node->count = node_count;
    at_collider->count = collider_count;
}

static void trace_batch(ray_batch *batch, uint32_t count)
{
    ray_list at_node, at_collider;
    uint32_t next_codes[BATCH_RAYS];
    for (uint32_t ray_index = 0; ray_index < count; ray_index++) at_collider.rays[ray_index] = ray_index;
    for (; count > 0; count = at_collider.count) {
        for (uint32_t i = 0; i < count; i++) {
            ray_state *const ray = &batch->rays[at_collider.rays[i]];
            ray->top = pop_beyond(ray->top, ray->limit);
            next_codes[i] = ray->top->code;
        }
        at_collider.count = 0;
        partition_rays(at_collider.rays, next_codes, count, &at_node, &at_collider);
        while (at_node.count > 0) {
            visit_nodes(batch, &at_node, next_codes);
            partition_rays(at_node.rays, next_codes, at_node.count, &at_node, &at_collider);
        }
        test_colliders(batch, &at_collider);
    }
}

/* With no other ray to overlap with, it goes straight from each node to the next. The first mesh, which is mostly the
 * ground, waits for its triangles to load while the other colliders are tested. */
static void trace_alone(ray_batch *batch)
{
    const crm_query *const query = batch->query;
    ray_state *const ray = batch->rays;
    uint32_t waiting = 0;
    mesh_ray opened;
    for (stack_entry *top = ray->top; top->code != CODE_END; top = pop_beyond(top, ray->limit)) {
        uint32_t code = (top--)->code;
        while (code < CODE_COLLIDER) {
            const crm_node *const node = node_of(query, code);
            float distances[CRM_TREE_WIDTH];
            const uint32_t bits = slab_test_children(node, &ray->slabs, ray->limit, distances);
            code = bits ? nearest_child(&top, node->child, child_tag(node, code), bits, distances).code : CODE_END;
        }
        if (code == CODE_END) continue;
        ray->collider = code & CODE_INDEX;
        prefetch_pose(query, ray->collider);
        if (!crm_query_accepts(query, ray->collider)) continue;
        const crm_shape_kind kind = crm_collider_kind(query->colliders, ray->collider);
        if (kind < CRM_TRIANGLE)
            test_convex(batch, kind, (const uint32_t[]){0}, 1);
        else if (kind == CRM_PLANE)
            test_plane(batch, 0);
        else if (waiting)
            test_mesh(batch, 0);
        else
            WIDE_NAME(crm_open_mesh_ray)(query, waiting = ray->collider, &ray->path, ray->limit, &opened);
    }
    if (waiting) finish_mesh(batch, 0, waiting, &opened);
}

static uint32_t max_tree_height(const crm_query *query)
{
    uint32_t height = 0;
    for (size_t i = 0; i < CRM_QUERY_TREES; i++) {
        const crm_tree *const tree = query->trees[i];
        if (tree) height = max_u32(height, tree->nodes.items[tree->root].height);
    }
    CRM_ASSERT(height <= CRM_TREE_MAX_HEIGHT);
    return height;
}

static void cast(const crm_query *query, const carom_ray *rays, size_t count, crm_hit_mode mode, crm_hit_list *hits)
{
    CRM_ASSERT(mode != CRM_ALL_HITS || count == 1);
    const uint32_t stack_size = STACK_SIZE(max_tree_height(query));
    const uint32_t max_rays = min_u32(BATCH_RAYS, BATCH_STACK_SIZE / stack_size);
    stack_entry stacks[BATCH_STACK_SIZE];
    ray_batch batch;
    batch.query = query;
    batch.mode = mode;
    batch.hits = hits;
    for (batch.first_hit = 0; batch.first_hit < count; batch.first_hit += max_rays) {
        const uint32_t batch_size = count - batch.first_hit < max_rays ? (uint32_t)(count - batch.first_hit) : max_rays;
        for (uint32_t ray_index = 0; ray_index < batch_size; ray_index++)
            batch.rays[ray_index].path =
                cast_path_of(rays[batch.first_hit + ray_index].origin, rays[batch.first_hit + ray_index].translation);
        for (uint32_t ray_index = 0; ray_index < batch_size; ray_index++) {
            ray_state *const ray = &batch.rays[ray_index];
            ray->limit = (float)ray->path.length;
            ray->top = push_roots(query, stacks + ray_index * stack_size);
            prepare_slab_ray(&ray->slabs, ray->path.start, ray->path.direction, vec3_splat(0));
            if (mode != CRM_ALL_HITS) crm_hit_write(hits, batch.first_hit + ray_index, &CRM_NO_HIT);
        }
        if (batch_size == 1)
            trace_alone(&batch);
        else
            trace_batch(&batch, batch_size);
    }
}

const crm_ray_caster WIDE_NAME(crm_ray_caster) = {cast};
