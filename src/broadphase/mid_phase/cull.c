/* Culls a mesh's triangles against one convex shape's path, a triangle per lane, with the separating axis test. With h
 * the core's support function, and p a triangle's corners from its centre, an axis n separates the two if
 *
 *     min(n . p) > max over the path's ends of (n . shift + h(n - turn x n)) + |n| (bend + margin)
 *
 * The axes are the mesh's, the shape's, the triangle's normal, and the line to its nearest edge. A mesh or a plane has
 * no use for a support function, and queries the BVH instead. */
#include "broadphase/mid_phase/paths.h"
#include "core/tuning.h"
#include "shape/hull/hull.h"
#include "shape/mesh/wide_mesh.h"

extern const crm_mesh_kernels WIDE_NAME(crm_mesh_kernels);

typedef struct triangle_bundle {
    wide_vec3 corner[3];
    wide_index ids;
} triangle_bundle;

/* One lane of a wide_path. */
typedef struct culler {
    crm_cull_job *job;
    const wide_path *path;
    size_t lane;
    const carom_shape *shape;
    const crm_mesh *mesh;
} culler;

WIDE_INLINE float float_of(const culler *own, const wide *value) { return wide_lane(value, own->lane); }
WIDE_INLINE carom_vec3 vec3_of(const culler *own, const wide_vec3 *a)
{
    return (carom_vec3){float_of(own, &a->x), float_of(own, &a->y), float_of(own, &a->z)};
}
#define SPLAT(own, field) wide_splat(float_of(own, &(own)->path->field))
#define SPLAT_VEC3(own, field) wide_vec3_splat(vec3_of(own, &(own)->path->field))

WIDE_INLINE wide extent_along(const culler *own, wide_vec3 direction)
{
    const carom_shape *const shape = own->shape;
    if (!crm_kind_has_detail(shape->kind)) return wide_dot(wide_vec3_abs(direction), SPLAT_VEC3(own, core));
    if (shape->kind == CRM_HULL) {
        wide extent = wide_splat(-INFINITY);
        for (uint32_t i = 0; i < shape->hull->vertex_count; i++)
            extent = wide_max(extent, wide_dot(direction, wide_vec3_splat(shape->hull->vertices[i].at)));
        return extent;
    }
    const wide outward =
        wide_length((wide_vec3){direction.x, shape->kind == CRM_FRUSTUM ? wide_zero() : direction.y, direction.z});
    return wide_max(
        wide_add(wide_times(direction.y, shape->ends.bottom_y), wide_times(outward, shape->ends.bottom_radius)),
        wide_add(wide_times(direction.y, shape->ends.top_y), wide_times(outward, shape->ends.top_radius)));
}

/* Those of the lanes that the axis does not separate. It may have any length, and is in the shape's axes, as are the
 * corners. */
static uint32_t unseparated_bits(const culler *own, const wide_vec3 corner[3], const wide_vec3 *axis, uint32_t bits)
{
    const wide_vec3 n = *axis;
    const wide squared = wide_length_squared(n), length = wide_sqrt(squared);
    /* The far end comes first, since it is likelier to fail. */
    const wide shift[2] = {wide_dot(n, SPLAT_VEC3(own, shift[1])), wide_dot(n, SPLAT_VEC3(own, shift[0]))};
    const wide nearest = wide_min(wide_min(wide_dot(n, corner[0]), wide_dot(n, corner[1])), wide_dot(n, corner[2]));
    const wide room = wide_select(wide_greater(squared, wide_splat(1e-30f)),
                                  wide_sub_product(nearest, length, SPLAT(own, margin)), wide_splat(-INFINITY));

    /* The bounding sphere clears some, and those that the centre reaches cannot be cleared. */
    const wide beyond = wide_sub(room, wide_max(shift[0], shift[1]));
    bits &= ~wide_mask_bits(wide_greater(beyond, wide_mul(length, SPLAT(own, core_radius))));
    const uint32_t unsure_bits = bits & wide_mask_bits(wide_greater(beyond, wide_zero()));
    if (!unsure_bits) return bits;
    uint32_t clear_bits = unsure_bits;
    const wide tight_room = wide_sub_product(room, length, SPLAT(own, bend));
    WIDE_NO_UNROLL
    for (size_t end = 0; end < 2; end++) {
        const wide extent = extent_along(own, wide_vec3_add(n, wide_cross(n, SPLAT_VEC3(own, turn[1 - end]))));
        if (!(clear_bits &= wide_mask_bits(wide_greater(tight_room, wide_add(shift[end], extent))))) break;
    }
    return bits & ~clear_bits;
}

WIDE_INLINE uint32_t overlapping_bits(const wide_vec3 corner[3], wide_vec3 low, wide_vec3 high)
{
    return wide_mask_bits(
        wide_and(wide_all_at_most(wide_vec3_min(wide_vec3_min(corner[0], corner[1]), corner[2]), high),
                 wide_all_at_most(low, wide_vec3_max(wide_vec3_max(corner[0], corner[1]), corner[2]))));
}

WIDE_INLINE wide_vec3 clamped(wide_vec3 a, wide_vec3 half)
{
    return wide_vec3_max(wide_vec3_min(a, half), wide_vec3_neg(half));
}

/* From the shape, half way along its path, to the triangle's rim. Any direction is safe, so one projection each way
 * will do. A shape that does not fill its box stands in as the box's middle plane or line. */
WIDE_INLINE wide_vec3 towards_nearest_edge(const culler *own, const wide_vec3 corner[3], wide_vec3 middle)
{
    wide_vec3 inner = SPLAT_VEC3(own, core);
    if (crm_kind_has_detail(own->shape->kind)) inner = wide_vec3_sub(inner, wide_vec3_all(min_component(inner)));
    const wide_vec3 centroid =
        wide_scale(wide_vec3_add(wide_vec3_add(corner[0], corner[1]), corner[2]), wide_splat(1.0f / 3));
    const wide_vec3 from = wide_vec3_add(middle, clamped(wide_vec3_sub(centroid, middle), inner));
    wide_vec3 nearest = wide_vec3_zero();
    wide least = wide_splat(INFINITY);
    for (size_t i = 0, last = 2; i < 3; last = i++) {
        const wide_vec3 edge = wide_vec3_sub(corner[last], corner[i]), start = wide_vec3_sub(corner[i], from);
        const wide along = wide_div(wide_dot(start, edge), wide_length_squared(edge));
        const wide_vec3 point = wide_sub_scaled(start, edge, wide_clamp(along, wide_splat(-1), wide_zero()));
        const wide squared = wide_length_squared(point);
        nearest = wide_vec3_select(wide_less(squared, least), point, nearest);
        least = wide_min(squared, least);
    }
    nearest = wide_vec3_add(nearest, wide_vec3_sub(from, middle));
    return wide_vec3_sub(nearest, clamped(nearest, inner));
}

/* The first test and the last are those of the BVH's search. So a triangle that they pass is in every list. */
static void cull_bundle(const culler *own, const triangle_bundle *bundle, uint32_t bits)
{
    const wide_vec3 low = SPLAT_VEC3(own, low), high = SPLAT_VEC3(own, high), half = wide_vec3_all(wide_splat(0.5f));
    wide_vec3 in_mesh[3], corner[3];
    for (size_t i = 0; i < 3; i++) in_mesh[i] = wide_vec3_sub(bundle->corner[i], SPLAT_VEC3(own, centre));
    if (!(bits &= overlapping_bits(in_mesh, low, high))) return;

    const wide_axes axes = {SPLAT_VEC3(own, axes.x), SPLAT_VEC3(own, axes.y), SPLAT_VEC3(own, axes.z)};
    for (size_t i = 0; i < 3; i++) corner[i] = wide_into_axes(axes, in_mesh[i]);
    if (!(bits &= overlapping_bits(corner, SPLAT_VEC3(own, own_low), SPLAT_VEC3(own, own_high)))) return;

    const wide_vec3 middle = SPLAT_VEC3(own, middle), mesh_normal = wide_triangle_normal(bundle->corner);
    wide_vec3 normal = wide_into_axes(axes, mesh_normal);
    normal = wide_vec3_flip_sign(normal, wide_vec3_all(wide_dot(normal, wide_vec3_sub(corner[0], middle))));
    if (!(bits = unseparated_bits(own, corner, &normal, bits))) return;
    const wide_vec3 to_edge = towards_nearest_edge(own, corner, middle);
    if (!(bits = unseparated_bits(own, corner, &to_edge, bits))) return;
    bits &= wide_mask_bits(wide_plane_meets_box(in_mesh, mesh_normal, wide_vec3_mul(wide_vec3_add(low, high), half),
                                                wide_vec3_mul(wide_vec3_sub(high, low), half)));
    uint32_t kept[WIDE_LANES], count = 0;
    for (; bits; bits &= bits - 1) kept[count++] = bundle->ids.of[lowest_bit(bits)];
    if (count) own->job->visit(own->job, 0, kept, count);
}

static void read_bundle(const crm_mesh *mesh, const uint32_t *triangles, uint32_t first, uint32_t end,
                        triangle_bundle *bundle)
{
    bundle->ids = wide_index_from(triangles, first, end);
    wide_mesh_corners(mesh, bundle->ids, bundle->corner);
}

/* What a search has found. It goes to `bundles` if that is set, and is otherwise kept while there is room. */
typedef struct harvest {
    const culler *own;
    triangle_bundle *bundles;
    uint32_t count, pending, ids[256];
    bool is_culled; /* as it is found, for want of a list */
} harvest;

/* Passes on the pending triangles: whole bundles of them, or all. */
static void flush(harvest *found, bool is_last)
{
    const uint32_t left = is_last ? 0 : found->pending % WIDE_LANES, end = found->pending - left;
    for (uint32_t first = 0; first < end; first += WIDE_LANES) {
        triangle_bundle own, *const bundle = found->bundles ? found->bundles++ : &own;
        read_bundle(found->own->mesh, found->ids, first, end, bundle);
        if (bundle == &own) cull_bundle(found->own, bundle, wide_live_bits(end - first));
    }
    found->pending = left;
    memmove(found->ids, found->ids + end, left * sizeof *found->ids);
}

static bool collect(void *context, const uint32_t *triangles, uint32_t count)
{
    harvest *const found = context;
    found->count += count;
    if (found->pending + count > sizeof found->ids / sizeof *found->ids) {
        if (!found->bundles && !found->is_culled) return true;
        flush(found, false);
    }
    for (uint32_t i = 0; i < count; i++) found->ids[found->pending++] = triangles[i];
    return true;
}

/* Returns NULL if there is no room for a list, and has then culled the triangles. */
static const crm_triangle_list *make_list(const culler *own, carom_vec3 low, carom_vec3 high)
{
    const crm_obb region = {vec3_scale(vec3_add(low, high), 0.5f), vec3_scale(vec3_sub(high, low), 0.5f),
                            QUAT_IDENTITY};
    harvest found;
    found.own = own;
    found.bundles = NULL;
    found.count = found.pending = 0;
    found.is_culled = false;
    WIDE_NAME(crm_mesh_kernels).search(own->mesh, &region, NULL, collect, &found);

    const size_t bytes = crm_chunk_count(found.count, WIDE_LANES) * sizeof(triangle_bundle);
    crm_triangle_list *const list = crm_triangle_list_resize(own->job->lists, own->job->pairs, own->job->mesh_pair,
                                                             1 + (bytes + sizeof *list - 1) / sizeof *list);
    if (list) {
        list->region = (crm_aabb){{low.x, low.y, low.z, 0}, {high.x, high.y, high.z, 0}};
        list->triangle_count = found.count;
        found.bundles = (triangle_bundle *)(list + 1);
    }
    found.is_culled = !list;
    if (found.pending < found.count) {
        found.pending = 0;
        WIDE_NAME(crm_mesh_kernels).search(own->mesh, &region, NULL, collect, &found);
    }
    flush(&found, true);
    return list;
}

/* For a bundle of paths: what a list must cover, and what a new one will. */
typedef struct wide_regions {
    wide_vec3 low, high, new_low, new_high;
} wide_regions;

WIDE_INLINE wide_regions regions_of(const wide_path *path)
{
    const wide_vec3 size = wide_vec3_sub(path->high, path->low),
                    margin = wide_scale(size, wide_splat(CRM_REGION_MARGIN));
    const wide_vec3 rounding = wide_vec3_all(
        wide_times(wide_add(wide_length(path->centre), wide_add(wide_length(path->low), wide_length(size))), 0x1p-20f));
    const wide_vec3 low = wide_vec3_sub(wide_vec3_add(path->centre, path->low), rounding),
                    high = wide_vec3_add(wide_vec3_add(path->centre, path->high), rounding);
    const wide_vec3 travel = wide_out_of_axes(path->axes, wide_vec3_sub(path->shift[1], path->shift[0]));
    const wide_vec3 stretch = clamped(wide_scale(travel, wide_splat(CRM_REGION_LOOKAHEAD)),
                                      wide_vec3_all(wide_times(min_component(size), CRM_REGION_MAX_STRETCH)));
    return (wide_regions){low, high,
                          wide_vec3_add(wide_vec3_sub(low, margin), wide_vec3_min(stretch, wide_vec3_zero())),
                          wide_vec3_add(wide_vec3_add(high, margin), wide_vec3_max(stretch, wide_vec3_zero()))};
}

WIDE_INLINE wide extent_sum(wide_vec3 low, wide_vec3 high)
{
    return wide_dot(wide_vec3_sub(high, low), wide_vec3_all(wide_one()));
}

/* Returns a bit for each lane whose list still serves. */
WIDE_INLINE uint32_t find_lists(const crm_cull_job *job, const wide_index *pairs, const wide_regions *regions,
                                wide_records *lists)
{
    static const crm_triangle_list none = {.region = {{1, 1, 1, 0}, {0, 0, 0, 0}}};
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const uint32_t line = job->pairs->triangle_list[pairs->of[lane]];
        lists->at[lane] = (char *)(line ? &job->lists->lines.items[line - 1] : &none);
    }
    const wide_vec3 low = wide_xyz(wide_read(*lists, offsetof(crm_aabb, low))),
                    high = wide_xyz(wide_read(*lists, offsetof(crm_aabb, high)));
    return wide_mask_bits(
        wide_and(wide_and(wide_all_at_most(low, regions->low), wide_all_at_most(regions->high, high)),
                 wide_less(extent_sum(low, high),
                           wide_times(extent_sum(regions->new_low, regions->new_high), CRM_REGION_MAX_EXCESS))));
}

static bool visit_mesh_on_plane(void *context, const uint32_t *triangles, uint32_t count)
{
    crm_cull_job *const job = context;
    for (uint32_t i = 0; i < count; i++) job->visit(job, triangles[i], (const uint32_t[]){0}, 1);
    return true;
}

static void query_with_mesh(const culler *own, const carom_shape *other)
{
    const wide_path *const path = own->path;
    const wide_vec3 vector = wide_xyz(path->rotation);
    const carom_vec3 xyz = vec3_of(own, &vector), from = vec3_of(own, &path->shift[0]),
                     to = vec3_of(own, &path->shift[1]);
    const carom_quat rotation = {xyz.x, xyz.y, xyz.z, float_of(own, &path->rotation.w)};
    const carom_vec3 middle = vec3_sub(vec3_scale(vec3_add(from, to), 0.5f), own->shape->centre);
    const crm_mesh_sweep sweep = {rotation, vec3_add(vec3_of(own, &path->centre), quat_rotate(rotation, middle)),
                                  quat_rotate(rotation, vec3_scale(vec3_sub(to, from), 0.5f)),
                                  float_of(own, &path->arc) + float_of(own, &path->margin)};
    if (other->kind == CRM_TRIANGLE) {
        crm_mesh_query_pairs(&WIDE_NAME(crm_mesh_kernels), own->shape->mesh, other->mesh, &sweep, own->job->visit,
                             own->job);
        return;
    }
    const crm_mesh_sweep plane = crm_reversed_sweep(&sweep);
    const crm_obb below = crm_obb_below_plane(own->shape->mesh, &plane);
    WIDE_NAME(crm_mesh_kernels).search(own->shape->mesh, &below, NULL, visit_mesh_on_plane, own->job);
}

/* Lists lie anywhere in the arena. Their lengths are not known yet, so this asks for the first bundle of each. */
static void prefetch_lists(const crm_cull_job *job, const uint32_t *mesh_pairs, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        const uint32_t line = job->pairs->triangle_list[mesh_pairs[i]];
        if (line)
            crm_prefetch_bytes(&job->lists->lines.items[line - 1], sizeof(crm_triangle_list) + sizeof(triangle_bundle));
    }
}

static void cull(crm_cull_job *job, const uint32_t *mesh_pairs, uint32_t count)
{
    const crm_collider_source *const sources = job->colliders->source;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index pairs = wide_index_from(mesh_pairs, first, count);
        prefetch_lists(job, mesh_pairs, first, min_u32(first + WIDE_LANES, count));
        wide_path path;
        WIDE_NAME(crm_find_paths)(job, &pairs, &path);
        const wide_regions regions = regions_of(&path);
        wide_records lists;
        const uint32_t serving_bits = find_lists(job, &pairs, &regions, &lists);
        for (size_t lane = 0; lane < min_u32(WIDE_LANES, count - first); lane++) {
            job->mesh_pair = pairs.of[lane];
            const carom_shape *const other = sources[job->pairs->b[job->mesh_pair]].shape;
            culler own = {job, &path, lane, sources[job->pairs->a[job->mesh_pair]].shape, NULL};
            if (own.shape->kind == CRM_TRIANGLE) {
                query_with_mesh(&own, other);
                continue;
            }
            own.mesh = other->mesh;
            const crm_triangle_list *const list =
                serving_bits >> lane & 1
                    ? (const crm_triangle_list *)lists.at[lane]
                    : make_list(&own, vec3_of(&own, &regions.new_low), vec3_of(&own, &regions.new_high));
            for (uint32_t at = 0; list && at < list->triangle_count; at += WIDE_LANES) {
                const triangle_bundle *const bundle = (const triangle_bundle *)(list + 1) + at / WIDE_LANES;
                if (at + WIDE_LANES < list->triangle_count) crm_prefetch_bytes(bundle + 1, sizeof *bundle);
                cull_bundle(&own, bundle, wide_live_bits(list->triangle_count - at));
            }
        }
    }
}

const crm_mid_kernels WIDE_NAME(crm_mid_kernels) = {WIDE_NAME(crm_find_due), cull};
