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
    size_t hit; /* its index in the list */
    cast_path path;
} ray_state;

/* A subset of a batch's rays. */
typedef struct ray_list {
    size_t count;
    ray_state *rays[BATCH_RAYS];
} ray_list;

typedef struct ray_batch {
    const crm_query *query;
    crm_hit_mode mode;
    crm_hit_list *hits;
} ray_batch;

/* Fills in the hit's point and fraction, and records it. */
WIDE_INLINE void record_hit(const ray_batch *batch, ray_state *ray, carom_hit *hit)
{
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
    } else if (crm_hit_precedes(hit, crm_hit_at(batch->hits, ray->hit))) {
        crm_hit_write(batch->hits, ray->hit, hit);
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

/* A ray, advanced to near a body and relative to its centre of mass. Two quads. */
typedef struct nearby_ray {
    carom_vec3 origin;
    float remaining;
    carom_vec3 direction;
    float zero;
} nearby_ray;

typedef struct convex_bundle {
    wide_quad origin, direction; /* of a nearby_ray */
    wide_placement shape;
    wide_quat body_rotation;
} convex_bundle;

WIDE_INLINE convex_bundle splat_bundle(const nearby_ray *ray, const crm_placement *placement, carom_quat body_rotation)
{
    return (convex_bundle){wide_quad_of(wide_vec3_splat(ray->origin), wide_splat(ray->remaining)),
                           wide_quad_of(wide_vec3_splat(ray->direction), wide_zero()), wide_splat_placement(placement),
                           wide_quat_splat(body_rotation)};
}

/* Tests up to a bundle of rays, each against its own convex collider of this kind. */
static void test_convex(const ray_batch *batch, crm_shape_kind kind, ray_state *const *rays, size_t count)
{
    CRM_ASSERT(kind < CRM_TRIANGLE && count >= 1 && count <= WIDE_LANES);
    const crm_bodies *const bodies = batch->query->bodies;
    const crm_colliders *const colliders = batch->query->colliders;
    nearby_ray nearby[WIDE_LANES];
    double skipped[WIDE_LANES] = {0};
    wide_index index, rows = {{0}}, lanes = {{0}}; /* idle lanes repeat the first ray */
    for (size_t lane = 0; lane < WIDE_LANES; lane++) index.of[lane] = rays[0]->collider;
    WIDE_NO_UNROLL
    for (uint32_t lane = 0; lane < max_u32((uint32_t)count, 1); lane++) { /* GCC must see that the first is set */
        const ray_state *const ray = rays[lane];
        lanes.of[lane] = lane;
        index.of[lane] = ray->collider;
        rows.of[lane] = crm_body_row(bodies, colliders->body[ray->collider]);
        const crm_placement *const placement = &colliders->placement[ray->collider];
        const carom_pos centre = bodies->position[rows.of[lane]].at;
        skipped[lane] = skip_distance(&ray->path, centre, placement->max_extent + placement->geometry.radius);
        nearby[lane] = (nearby_ray){
            narrowed(exact_add_scaled(exact_sub(ray->path.start, centre), ray->path.direction, skipped[lane])),
            (float)(ray->path.length - skipped[lane]), narrowed(ray->path.direction), 0};
    }
    convex_bundle bundle;
    if (count == 1) {
        bundle = splat_bundle(nearby, &colliders->placement[index.of[0]], bodies->rotation[rows.of[0]]);
    } else {
        const wide_records records = WIDE_AT(nearby, lanes.of);
        bundle =
            (convex_bundle){wide_read(records, 0), wide_read(records, offsetof(nearby_ray, direction)),
                            wide_read_placement(colliders, index), wide_read(WIDE_AT(bodies->rotation, rows.of), 0)};
    }
    const wide_quad origin = bundle.origin, direction = bundle.direction;
    const wide_placement shape = wide_rotate_placement(bundle.shape, bundle.body_rotation);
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
        const double distance = skipped[lane] + enter.of[lane], length = rays[lane]->path.length;
        carom_hit hit = crm_hit_on(batch->query, index.of[lane]);
        hit.distance = distance < length ? distance : length;
        hit.normal = (carom_vec3){x.of[lane], y.of[lane], z.of[lane]};
        hit.started_inside = distance < 0;
        record_hit(batch, rays[lane], &hit);
    }
}

/* A plane can be hit any distance from its origin, so this is all in double. */
static void test_plane(const ray_batch *batch, ray_state *ray)
{
    const frame transform = crm_frame_of(batch->query, ray->collider);
    const carom_pos up = exact_rotate(transform.rotation, (carom_pos){0, 1, 0});
    const double height = exact_dot(exact_sub(ray->path.start, transform.origin), up);
    const double descent = -exact_dot(ray->path.direction, up);
    if (height >= 0 && descent <= 0) return;
    carom_hit hit = crm_hit_on(batch->query, ray->collider);
    hit.started_inside = height < 0;
    hit.distance = hit.started_inside ? 0 : height / descent;
    hit.normal = narrowed(up);
    record_hit(batch, ray, &hit);
}

static void finish_mesh(const ray_batch *batch, ray_state *ray, uint32_t collider, mesh_ray *opened)
{
    carom_hit hit = crm_hit_on(batch->query, collider);
    if (WIDE_NAME(crm_finish_mesh_ray)(opened, ray->limit, batch->mode, &hit)) record_hit(batch, ray, &hit);
}

static void test_mesh(const ray_batch *batch, ray_state *ray)
{
    mesh_ray opened;
    WIDE_NAME(crm_open_mesh_ray)(batch->query, ray->collider, &ray->path, ray->limit, &opened);
    finish_mesh(batch, ray, ray->collider, &opened);
}

/* Pops the collider on top of each ray's stack, and tests it. */
static void test_colliders(const ray_batch *batch, const ray_list *at_collider)
{
    ray_list by_kind[CRM_SHAPE_KINDS];
    for (size_t i = 0; i < at_collider->count; i++)
        prefetch_collider(batch->query, at_collider->rays[i]->top->code & CODE_INDEX);
    for (size_t kind = 0; kind < CRM_SHAPE_KINDS; kind++) by_kind[kind].count = 0;
    for (size_t i = 0; i < at_collider->count; i++) {
        ray_state *const ray = at_collider->rays[i];
        const stack_entry next = *ray->top--;
        CRM_ASSERT((next.code & ~CODE_INDEX) == CODE_COLLIDER);
        ray->collider = next.code & CODE_INDEX;
        if (next.distance > ray->limit || !crm_query_accepts(batch->query, ray->collider)) continue;
        ray_list *const same_kind = &by_kind[crm_collider_kind(batch->query->colliders, ray->collider)];
        same_kind->rays[same_kind->count++] = ray;
    }
    for (crm_shape_kind kind = 0; kind < CRM_TRIANGLE; kind++)
        for (size_t first = 0; first < by_kind[kind].count; first += WIDE_LANES)
            test_convex(batch, kind, by_kind[kind].rays + first,
                        min_u32((uint32_t)(by_kind[kind].count - first), WIDE_LANES));
    for (size_t i = 0; i < by_kind[CRM_TRIANGLE].count; i++) test_mesh(batch, by_kind[CRM_TRIANGLE].rays[i]);
    for (size_t i = 0; i < by_kind[CRM_PLANE].count; i++) test_plane(batch, by_kind[CRM_PLANE].rays[i]);
}

/* The ends of the lists of rays whose next stack entry is a node, and a collider. */
typedef struct list_ends {
    ray_state **at_node, **at_collider;
} list_ends;

/* Adds the ray to the list for its next stack entry, or to neither if it is done. The choice is unpredictable, so this
 * is branchless: the ray is written to both lists and counted in at most one. */
WIDE_INLINE void list_ray(ray_state *ray, stack_entry *top, list_ends *ends)
{
    const uint32_t tag = top->code >> CODE_SHIFT;
    ray->top = top;
    *ends->at_node = *ends->at_collider = ray;
    ends->at_node += tag < CODE_COLLIDER >> CODE_SHIFT;
    ends->at_collider += tag == CODE_COLLIDER >> CODE_SHIFT;
}

/* Visits one node per ray. The slab tests have a loop of their own without branches, so that their loads overlap. */
WIDE_INLINE list_ends visit_nodes(const crm_query *query, ray_state **at_node, list_ends ends)
{
    struct visit {
        float distances[CRM_TREE_WIDTH];
        const uint32_t *children;
        uint32_t tag, bits;
    } visits[BATCH_RAYS], *visit = visits;
    ray_state **const end = ends.at_node;
    for (ray_state **ray = at_node; ray < end; ray++, visit++) {
        const uint32_t code = (*ray)->top->code;
        const crm_node *const node = node_of(query, code);
        visit->children = node->child;
        visit->tag = child_tag(node, code);
        visit->bits = slab_test_children(node, &(*ray)->slabs, (*ray)->limit, visit->distances);
    }
    visit = visits;
    for (ray_state **ray = ends.at_node = at_node; ray < end; ray++, visit++)
        list_ray(*ray, push_children((*ray)->top - 1, visit->children, visit->tag, visit->bits, visit->distances),
                 &ends);
    return ends;
}

static void trace_batch(const ray_batch *batch, ray_state *rays, size_t count)
{
    ray_state *at_node[BATCH_RAYS];
    ray_list at_collider;
    for (size_t i = 0; i < count; i++) at_collider.rays[i] = &rays[i];
    for (; count > 0; count = at_collider.count) {
        list_ends ends = {at_node, at_collider.rays};
        for (size_t i = 0; i < count; i++) {
            ray_state *const ray = at_collider.rays[i];
            list_ray(ray, pop_beyond(ray->top, ray->limit), &ends);
        }
        while (ends.at_node > at_node) ends = visit_nodes(batch->query, at_node, ends);
        at_collider.count = (size_t)(ends.at_collider - at_collider.rays);
        test_colliders(batch, &at_collider);
    }
}

/* The path must be set. */
static void open_ray(const ray_batch *batch, ray_state *ray, size_t hit, stack_entry *stack)
{
    ray->hit = hit;
    ray->limit = (float)ray->path.length;
    ray->top = push_roots(batch->query, stack);
    prepare_slab_ray(&ray->slabs, ray->path.start, ray->path.direction, vec3_splat(0));
    if (batch->mode != CRM_ALL_HITS) crm_hit_write(batch->hits, hit, &CRM_NO_HIT);
}

/* A lone ray has no others to overlap with: see descend.c. A mesh waits for its triangles to load while the nodes and
 * colliders that are nearer than its first leaf are tested. */
static WIDE_NO_INLINE void cast_alone(const ray_batch *batch, const carom_ray *given)
{
    const crm_query *const query = batch->query;
    stack_entry stack[DESCENT_STACK_SIZE(CRM_TREE_MAX_HEIGHT)];
    ray_state state, *const ray = &state;
    ray->path = cast_path_of(given->origin, given->translation);
    open_ray(batch, ray, 0, stack);
    uint32_t waiting = 0;
    mesh_ray opened;
    for (stack_entry *top = ray->top; top->code != CODE_END; top = pop_beyond(top, ray->limit)) {
        if (waiting && top->distance > opened.skipped + opened.top->distance) {
            finish_mesh(batch, ray, waiting, &opened);
            waiting = 0;
            continue;
        }
        if (top->code < CODE_COLLIDER) {
            top = WIDE_NAME(crm_descend_tree)(query, top, &ray->slabs, true, ray->limit);
            continue;
        }
        ray->collider = (top--)->code & CODE_INDEX;
        if (!crm_query_accepts(query, ray->collider)) continue;
        const crm_shape_kind kind = crm_collider_kind(query->colliders, ray->collider);
        if (kind < CRM_TRIANGLE)
            test_convex(batch, kind, &ray, 1);
        else if (kind == CRM_PLANE)
            test_plane(batch, ray);
        else if (waiting)
            test_mesh(batch, ray);
        else
            WIDE_NAME(crm_open_mesh_ray)(query, waiting = ray->collider, &ray->path, ray->limit, &opened);
    }
    if (waiting) finish_mesh(batch, ray, waiting, &opened);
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

static WIDE_NO_INLINE void cast_in_batches(const ray_batch *batch, const carom_ray *rays, size_t count)
{
    const uint32_t stack_size = STACK_SIZE(max_tree_height(batch->query));
    const uint32_t max_rays = min_u32(BATCH_RAYS, BATCH_STACK_SIZE / stack_size);
    stack_entry stacks[BATCH_STACK_SIZE];
    ray_state states[BATCH_RAYS];
    for (size_t first = 0; first < count; first += max_rays) {
        const size_t batch_size = count - first < max_rays ? count - first : max_rays;
        for (size_t i = 0; i < batch_size; i++)
            states[i].path = cast_path_of(rays[first + i].origin, rays[first + i].translation);
        for (size_t i = 0; i < batch_size; i++) open_ray(batch, &states[i], first + i, stacks + i * stack_size);
        trace_batch(batch, states, batch_size);
    }
}

static void cast(const crm_query *query, const carom_ray *rays, size_t count, crm_hit_mode mode, crm_hit_list *hits)
{
    CRM_ASSERT(mode != CRM_ALL_HITS || count == 1);
    const ray_batch batch = {query, mode, hits};
    if (count == 1)
        cast_alone(&batch, rays);
    else
        cast_in_batches(&batch, rays, count);
}

const crm_ray_caster WIDE_NAME(crm_ray_caster) = {cast};
