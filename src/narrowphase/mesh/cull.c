/* A triangle at rest is tested along two axes: the pair's last, and its own normal. With h the shape's support
 * function, p the corners from the shape's centre, and d and a the centre's displacement and the shape's turn over the
 * step:
 *
 *     gap = min(n . p) - h(n)
 *     closing = max(n . d + h(n - a x n) - h(n), 0) + |a|^2 (|core| + |offset|)
 *
 * The second is the bound of contact/approach.h. All is in the mesh's frame. A collider's pairs with one mesh mostly
 * follow each other, so each such run has its shape placed once, and its triangles then take a lane each. */
#include "narrowphase/mesh/cull.h"

#include "narrowphase/convex/support.h"
#include "narrowphase/mesh/read.h"
#include "narrowphase/mesh/triangle.h"
#include "narrowphase/roles.h"

/* Of the distances from the mesh's origin, which are in single precision here. */
#define OFFSET_ROUNDING 0x1p-19f

/* The convex shape of a run of pairs, in its mesh's frame. Six quads, and the shapes. */
typedef struct placed_shape {
    carom_vec3 core;
    float radius;
    carom_quat rotation;
    carom_vec3 centre;
    float rounding;
    carom_vec3 displacement;
    float bend;
    carom_vec3 turn;
    float unused;
    carom_quat to_world;
    const carom_shape *own, *mesh;
} placed_shape;

static void place_shapes(const crm_scene *scene, const crm_step *step, const wide_index *pairs,
                         placed_shape placed[WIDE_LANES])
{
    const crm_bodies *const bodies = scene->bodies;
    const crm_colliders *const colliders = scene->colliders;
    const wide_index a = wide_gather_indices(scene->pairs->a, *pairs), b = wide_gather_indices(scene->pairs->b, *pairs);
    const wide_index row_a = wide_rows_of_colliders(bodies, colliders, a),
                     row_b = wide_rows_of_colliders(bodies, colliders, b);
    wide_records meshes;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        placed[lane].own = colliders->source[a.of[lane]].shape;
        placed[lane].mesh = colliders->source[b.of[lane]].shape;
        meshes.at[lane] = (char *)placed[lane].mesh;
    }
    wide_placement own, mesh;
    WIDE_NAME(crm_place_colliders)(bodies, colliders, &a, &row_a, &own);
    WIDE_NAME(crm_place_colliders)(bodies, colliders, &b, &row_b, &mesh);
    const wide_axes axes = wide_axes_of(mesh.rotation);
    const wide_vec3 apart = wide_centre_offset(bodies, row_b, row_a),
                    middle = wide_xyz(wide_read(meshes, offsetof(carom_shape, centre)));
    const wide_vec3 centre =
        wide_vec3_add(middle, wide_into_axes(axes, wide_vec3_add(apart, wide_vec3_sub(own.offset, mesh.offset))));
    const wide_vec3 spans =
        wide_vec3_add(wide_vec3_add(wide_vec3_abs(apart), wide_vec3_abs(mesh.offset)), wide_vec3_abs(middle));
    const wide_motion motion = wide_motion_scale(mean_velocity(bodies, step, &row_a), wide_splat(step->dt));
    const wide bend =
        wide_mul(wide_length_squared(motion.angular), wide_add(wide_core_radius(&own), wide_length(own.offset)));

    const wide_records to = WIDE_FROM(placed, 0);
    wide_write(to, offsetof(placed_shape, core), wide_quad_of(own.core, own.radius));
    wide_write(to, offsetof(placed_shape, rotation), wide_quat_mul(wide_quat_inverse(mesh.rotation), own.rotation));
    wide_write(to, offsetof(placed_shape, centre),
               wide_quad_of(centre, wide_times(sum_of_components(spans), OFFSET_ROUNDING)));
    wide_write(to, offsetof(placed_shape, displacement),
               wide_quad_of(wide_into_axes(axes, wide_motion_at(motion, own.offset)), bend));
    wide_write(to, offsetof(placed_shape, turn), wide_quad_of(wide_into_axes(axes, motion.angular), wide_zero()));
    wide_write(to, offsetof(placed_shape, to_world), mesh.rotation);
}

typedef struct approaching_shape {
    support_map support;
    wide_vec3 corner[3];
    wide_motion motion; /* over the step */
    wide bend, rounding;
    wide_quat to_world;
} approaching_shape;

WIDE_INLINE void read_shape(const crm_pairs *pairs, crm_shape_kind kind, const wide_index *index, wide_records placed,
                            approaching_shape *shape)
{
    wide_detail detail;
    const crm_mesh *meshes[WIDE_LANES];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        detail.source[lane] = ((const placed_shape *)placed.at[lane])->own;
        detail.triangle_id[lane] = pairs->triangles[index->of[lane]].b;
        meshes[lane] = ((const placed_shape *)placed.at[lane])->mesh->mesh;
    }
    WIDE_NAME(crm_read_corners)(meshes, detail.triangle_id, shape->corner);
    const wide_quad core = wide_read(placed, offsetof(placed_shape, core)),
                    centre = wide_read(placed, offsetof(placed_shape, centre)),
                    displacement = wide_read(placed, offsetof(placed_shape, displacement));
    for (size_t i = 0; i < 3; i++) shape->corner[i] = wide_vec3_sub(shape->corner[i], wide_xyz(centre));
    const wide_vec3 furthest =
        wide_vec3_max(wide_vec3_max(wide_vec3_abs(shape->corner[0]), wide_vec3_abs(shape->corner[1])),
                      wide_vec3_abs(shape->corner[2]));
    shape->rounding = wide_add(centre.w, wide_times(sum_of_components(furthest), OFFSET_ROUNDING));
    shape->motion = (wide_motion){wide_xyz(displacement), wide_xyz(wide_read(placed, offsetof(placed_shape, turn)))};
    shape->bend = displacement.w;
    shape->to_world = wide_read(placed, offsetof(placed_shape, to_world));
    const wide_shape own = {wide_read(placed, offsetof(placed_shape, rotation)), wide_xyz(core), core.w, &detail};
    WIDE_NAME(crm_prepare_support)(kind, &own, &shape->support);
}

static wide extent_along(const approaching_shape *shape, wide_vec3 direction)
{
    wide extent;
    WIDE_NAME(crm_support_extent)(&shape->support, &direction, &extent);
    return extent;
}

/* Returns a bit for each lane that may touch. */
static uint32_t cull_bundle(const crm_scene *scene, const crm_step *step, crm_shape_kind kind, const wide_index *index,
                            const wide_records *placed)
{
    approaching_shape shape;
    read_shape(scene->pairs, kind, index, *placed, &shape);
    const wide_records axes = WIDE_AT(scene->pairs->axis, index->of);
    const wide_quad cached = wide_read(axes, 0);
    const wide_vec3 *const corner = shape.corner, last = wide_unrotate(shape.to_world, wide_xyz(cached));
    const wide_vec3 area = wide_cross(wide_vec3_sub(corner[1], corner[0]), wide_vec3_sub(corner[2], corner[0]));
    const wide_vec3 face = unit_or(wide_vec3_flip_sign(area, wide_vec3_all(wide_dot(area, corner[0]))), last);
    const wide to_face = min_projection(corner, face), to_last = min_projection(corner, last);
    const wide face_extent = extent_along(&shape, face), last_extent = extent_along(&shape, last);

    /* A new pair has no axis, which gives it no gap. */
    const wide_mask takes_face = wide_greater(wide_sub(to_face, face_extent), wide_sub(to_last, last_extent));
    const wide_vec3 normal = wide_vec3_select(takes_face, face, last);
    const wide extent = wide_select(takes_face, face_extent, last_extent);
    const wide gap = wide_sub(wide_sub(wide_select(takes_face, to_face, to_last), extent), shape.rounding);
    const wide growth =
        wide_sub(extent_along(&shape, wide_vec3_add(normal, wide_cross(normal, shape.motion.angular))), extent);
    const wide closing =
        wide_add(wide_max(wide_add(wide_dot(normal, shape.motion.linear), growth), wide_zero()), shape.bend);
    const uint32_t clear_bits =
        wide_mask_bits(wide_greater(gap, wide_add(closing, wide_speculative_margin(cached.w, step))));

    crm_pair_axis sink;
    wide_write(
        wide_records_only(axes, clear_bits, &sink), 0,
        wide_quad_of(wide_vec3_select(takes_face, wide_rotate(shape.to_world, face), wide_xyz(cached)), cached.w));
    const wide_floats gaps = wide_to_array(gap);
    for (uint32_t bits = clear_bits; bits; bits &= bits - 1) {
        scene->pairs->gap[index->of[lowest_bit(bits)]] = gaps.of[lowest_bit(bits)];
        scene->pairs->recycle_distance[index->of[lowest_bit(bits)]] = 0;
    }
    return ~clear_bits;
}

enum { BATCH = 128 }; /* pairs, whose shapes then stay in the first cache */

/* Writes the pairs that may touch to `kept`, and returns their count. */
static uint32_t cull_batch(const crm_scene *scene, const crm_step *step, crm_shape_kind kind, const uint32_t *list,
                           uint32_t count, uint32_t *kept)
{
    const uint32_t *const a = scene->pairs->a, *const b = scene->pairs->b;
    uint32_t firsts[BATCH + 1] = {list[0]}, run_of[BATCH] = {0}, run_count = 1, kept_count = 0;
    for (uint32_t i = 1; i < count; i++) {
        firsts[run_count] = list[i];
        run_count += (a[list[i]] != a[list[i - 1]]) | (b[list[i]] != b[list[i - 1]]);
        run_of[i] = run_count - 1;
    }
    placed_shape placed[BATCH];
    for (uint32_t first = 0; first < run_count; first += WIDE_LANES) {
        const wide_index pairs = wide_index_from(firsts, first, run_count);
        place_shapes(scene, step, &pairs, placed + first);
    }
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index pairs = wide_index_from(list, first, count);
        const wide_records shapes = WIDE_AT(placed, wide_index_from(run_of, first, count).of);
        uint32_t bits = cull_bundle(scene, step, kind, &pairs, &shapes) & wide_live_bits(count - first);
        for (; bits; bits &= bits - 1) kept[kept_count++] = pairs.of[lowest_bit(bits)];
    }
    return kept_count;
}

/* A pair that had a point most likely still has. The mid phase has already culled a moving mesh's triangles. */
uint32_t WIDE_NAME(crm_cull_triangles)(const crm_scene *scene, const crm_step *step, uint32_t kinds, uint32_t *list,
                                       uint32_t count)
{
    uint32_t doubtful[CRM_PAIR_CHUNK], doubtful_count = 0, kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t pair = doubtful[doubtful_count] = list[kept] = list[i];
        const bool stays = (scene->pairs->flags[pair] & CRM_PAIR_HAS_POINT) |
                           (scene->colliders->flags[scene->pairs->b[pair]] & CRM_COLLIDER_MOVING);
        kept += stays;
        doubtful_count += !stays;
    }
    for (uint32_t first = 0; first < doubtful_count; first += BATCH)
        kept += cull_batch(scene, step, kinds / CRM_SHAPE_KINDS, doubtful + first,
                           min_u32(BATCH, doubtful_count - first), list + kept);
    return kept;
}
