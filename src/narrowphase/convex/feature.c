/* Each kind of shape's supporting feature along a unit direction d: the input to clipping.
 *
 * Every feature has an edge, which starts at the support point and is the edge there that drops away least along d. It
 * also has a face, unless the shape is round there or the face's normal is too far from d:
 *
 *   Sphere            No face. Both ends of the edge are the centre
 *   Capsule           No face. The edge is the core's segment, or for a tapered capsule the line along its side. If
 *                     that is tilted by more than MAX_LYING_SINE, both ends are the support point
 *   Box               The face whose normal is closest to d
 *   Hull              Of the two faces at the edge, the one whose normal is closer to d
 *   Frustum           The edge is the line along its side. The face is the cap, if that is less tilted than the side
 *   Triangle          The triangle, wound to face d. The edge runs to the next furthest vertex
 *
 * The face is returned however slightly it touches: clipping gives each corner its own gap, and drops those out of
 * reach. */
#include "narrowphase/convex/feature.h"

#include "core/assert.h"
#include "core/math.h"
#include "narrowphase/pairs/box.h"

/* A face counts only if normal . d is above this. Clipping divides by it to find gaps, so a face seen edge on would
 * give unreliable ones. */
#define MIN_FACE_COSINE 0.2f
/* A capsule tilted out of the contact plane by more than this sine touches with one end only. */
#define MAX_LYING_SINE 0.25f

/* A frustum's cap is clipped as a regular polygon. Up to this tilt the polygon is fixed in the shape, so that a
 * standing cylinder's points stay put. Beyond it, one corner follows the rim's support point, so that a tilted cylinder
 * rolls smoothly. */
#define MAX_LEVEL_CAP_TILT 1e-3f /* rad */
enum { CAP_CORNERS = 16 };
_Static_assert((int)CAP_CORNERS <= MAX_FEATURE_CORNERS, "a feature holds a cap");
static const float cap_cosines[CAP_CORNERS] = {
    1,  0.92387953f,  0.70710678f,  0.38268343f,  0, -0.38268343f, -0.70710678f, -0.92387953f,
    -1, -0.92387953f, -0.70710678f, -0.38268343f, 0, 0.38268343f,  0.70710678f,  0.92387953f};

static void set_corner_count(feature *found, uint32_t count)
{
    CRM_ASSERT(count >= 3 && count <= MAX_FEATURE_CORNERS);
    found->max_count = count;
    found->count = wide_splat((float)count);
    found->corner[count] = found->corner[0];
}

static void find_on_round(const support_map *shape, wide_vec3 direction, feature *found)
{
    const wide_vec3 end = wide_vec3_flip_sign(shape->half, direction);
    segment edge =
        shape->kind == CRM_TAPERED_CAPSULE ? support_of_ends(shape, direction) : (segment){end, wide_vec3_neg(end)};
    const wide_vec3 along = wide_vec3_sub(edge.first, edge.second);
    const wide_mask is_lying = wide_less(wide_dot(along, direction), wide_times(wide_length(along), MAX_LYING_SINE));
    edge.second = wide_vec3_select(is_lying, edge.second, edge.first);
    found->edge = edge;
    found->has_face = wide_false();
    found->normal = direction;
    found->max_count = 2;
}

static void find_on_box(const support_map *shape, wide_vec3 direction, feature *found)
{
    const wide_vec3 support = wide_vec3_flip_sign(shape->half, direction), cosines = wide_vec3_abs(direction);
    const axis_choice face = max_axis(cosines), edge_axis = max_axis(wide_vec3_neg(cosines));
    const wide_mask face_is_y = wide_not(wide_or(face.is_x, face.is_z)),
                    edge_axis_is_y = wide_not(wide_or(edge_axis.is_x, edge_axis.is_z));
    const wide_vec3 back = {wide_keep(edge_axis.is_x, support.x), wide_keep(edge_axis_is_y, support.y),
                            wide_keep(edge_axis.is_z, support.z)};
    found->edge = (segment){support, wide_sub_scaled(support, back, wide_splat(2))};

    const wide_vec3 axis = {wide_keep(face.is_x, wide_one()), wide_keep(face_is_y, wide_one()),
                            wide_keep(face.is_z, wide_one())};
    found->has_face = wide_true();
    found->normal = wide_vec3_flip_sign(axis, direction);
    const wide_vec3 next_axis = {axis.z, axis.x, axis.y}, middle = wide_vec3_mul(found->normal, shape->half);
    const wide_vec3 u = wide_vec3_mul(next_axis, shape->half),
                    v = wide_vec3_mul(wide_cross(found->normal, next_axis), shape->half);
    found->corner[0] = wide_vec3_add(wide_vec3_add(middle, u), v);
    found->corner[1] = wide_vec3_add(wide_vec3_sub(middle, u), v);
    found->corner[2] = wide_vec3_sub(wide_vec3_sub(middle, u), v);
    found->corner[3] = wide_vec3_sub(wide_vec3_add(middle, u), v);
    set_corner_count(found, 4);
}

/* A triangle's support vertex, and the next furthest. */
WIDE_INLINE segment top_edge_of_triangle(const support_map *shape, wide_vec3 direction)
{
    const segment two = further_first(shape->vertex[0], shape->vertex[1], direction);
    return further_first(two.first, further_first(two.second, shape->vertex[2], direction).first, direction);
}

static void find_on_triangle(const support_map *shape, wide_vec3 direction, feature *found)
{
    const wide_vec3 *const corner = shape->vertex;
    const wide_vec3 normal = shape->normal;
    const wide_mask behind = wide_less(wide_dot(normal, direction), wide_zero());
    found->edge = top_edge_of_triangle(shape, direction);
    found->normal = wide_vec3_select(behind, wide_vec3_neg(normal), normal);
    found->has_face = wide_greater(wide_dot(found->normal, direction), wide_splat(MIN_FACE_COSINE));
    found->corner[0] = corner[0];
    found->corner[1] = wide_vec3_select(behind, corner[2], corner[1]);
    found->corner[2] = wide_vec3_select(behind, corner[1], corner[2]);
    set_corner_count(found, 3);
}

static void find_on_frustum(const support_map *shape, wide_vec3 direction, feature *found)
{
    found->edge = support_of_ends(shape, direction);
    const wide y = found->edge.first.y, up = wide_flip_sign(wide_one(), y);
    const wide radius = wide_select(wide_greater(y, wide_zero()), shape->ends.w, shape->ends.y);
    /* The cap is the face only if it is closer than the side to being perpendicular to the direction. */
    const wide_vec3 side = wide_vec3_sub(found->edge.first, found->edge.second);
    const wide tilt = wide_sqrt(wide_add(wide_square(direction.x), wide_square(direction.z)));
    found->normal = (wide_vec3){wide_zero(), up, wide_zero()};
    found->has_face = wide_and(wide_and(wide_greater(radius, wide_zero()),
                                        wide_greater(wide_mul(direction.y, up), wide_splat(MIN_FACE_COSINE))),
                               wide_less(wide_mul(tilt, wide_length(side)), wide_dot(side, direction)));
    found->max_count = 2;
    if (!wide_any(found->has_face)) return;

    const wide_vec3 u = wide_scale(
        radial_direction(wide_vec3_keep(wide_greater(tilt, wide_splat(MAX_LEVEL_CAP_TILT)), direction)), radius);
    const wide_vec3 v = wide_cross(found->normal, u), middle = {wide_zero(), y, wide_zero()};
    WIDE_NO_UNROLL
    for (size_t i = 0; i < CAP_CORNERS; i++) {
        const float cosine = cap_cosines[i], sine = cap_cosines[(i + 3 * CAP_CORNERS / 4) % CAP_CORNERS];
        found->corner[i] = wide_add_scaled(wide_add_scaled(middle, u, wide_splat(cosine)), v, wide_splat(sine));
    }
    set_corner_count(found, CAP_CORNERS);
}

/* Lists of different lengths are read in step, and a short one is read past its end. That is safe for only so far, so
 * a lane moves on to its next run of items only if it has some there. Returns item i's offset. */
WIDE_INLINE size_t reach_item(wide_records *lists, uint32_t i, wide_mask has_item, size_t item_size)
{
    if (i && i % CRM_HULL_READ_AHEAD == 0) {
        const wide_index steps =
            wide_to_index(wide_keep(has_item, wide_splat((float)(item_size * CRM_HULL_READ_AHEAD))));
        WIDE_UNROLL
        for (size_t lane = 0; lane < WIDE_LANES; lane++) lists->at[lane] += steps.of[lane];
    }
    return i % CRM_HULL_READ_AHEAD * item_size;
}

/* Of the edges that leave each lane's support vertex, the one most nearly perpendicular to the direction. No slope is
 * positive there, so that is the one with the largest. */
WIDE_INLINE void find_flattest_edges(const wide_hull *hulls, const wide_records *support, wide_vec3 direction,
                                     const crm_hull_edge *flattest[WIDE_LANES])
{
    _Static_assert(CAROM_MAX_HULL_VERTICES <= UINT8_MAX, "a byte counts a vertex's edges, or a face's corners");
    wide_records edges;
    uint8_t counts[WIDE_LANES];
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const crm_hull_vertex *const vertex = (const crm_hull_vertex *)support->at[lane];
        CRM_ASSERT(vertex->edge_count > 0);
        flattest[lane] = hulls->of[lane]->edges + vertex->first_edge;
        edges.at[lane] = (char *)flattest[lane];
        counts[lane] = (uint8_t)vertex->edge_count;
    }
    const wide count = wide_load_bytes(counts);
    wide max_slope = wide_splat(-2), best = wide_zero(), place = wide_zero();
    wide_mask has_edge = wide_true();
    for (uint32_t i = 0; wide_any(has_edge); i++) {
        const size_t offset = reach_item(&edges, i, has_edge, sizeof(crm_hull_edge));
        const wide slope = wide_dot(wide_xyz(wide_read(edges, offset)), direction);
        const wide_mask is_flatter = wide_and(has_edge, wide_greater(slope, max_slope));
        best = wide_select(is_flatter, place, best);
        max_slope = wide_select(is_flatter, slope, max_slope);
        place = wide_add(place, wide_one());
        has_edge = wide_less(place, count);
    }
    const wide_index index = wide_to_index(best);
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) flattest[lane] += index.of[lane];
}

/* The corners of a large face, and one more, so that the last can be read as a quad. */
typedef struct face_sample {
    carom_vec3 points[MAX_FEATURE_CORNERS + 1];
} face_sample;

/* Keeps the support vertex and its two neighbours, and spaces the other corners evenly round the face. */
WIDE_NO_INLINE static void subsample_face(const crm_hull *hull, uint32_t face, const crm_hull_vertex *support,
                                          face_sample *kept)
{
    const uint32_t first = hull->face_starts[face], count = hull->face_starts[face + 1] - first;
    CRM_ASSERT(count > MAX_FEATURE_CORNERS);
    uint32_t start = 0;
    while (hull->vertices + hull->face_corners[first + start] != support) {
        start++;
        CRM_ASSERT(start < count);
    }
    for (uint32_t i = 0; i <= MAX_FEATURE_CORNERS; i++) {
        const uint32_t step = i < 2 ? i : 2 + (i - 2) * (count - 2) / (MAX_FEATURE_CORNERS - 2);
        kept->points[i] = hull->face_points[first + (start + count - 1 + step) % count];
    }
}

WIDE_INLINE void gather_faces(const wide_hull *hulls, const wide_index *face, const wide_records *support,
                              feature *found)
{
    _Static_assert(MAX_FEATURE_CORNERS % CRM_HULL_READ_AHEAD == 0, "a sample is not read past its end");
    wide_records corners;
    uint8_t counts[WIDE_LANES];
    face_sample samples[WIDE_LANES];
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const crm_hull *const hull = hulls->of[lane];
        CRM_ASSERT(face->of[lane] < hull->face_count);
        const uint32_t *const start = hull->face_starts + face->of[lane];
        corners.at[lane] = (char *)(hull->face_points + start[0]);
        counts[lane] = (uint8_t)(start[1] - start[0]);
    }
    const wide all = wide_load_bytes(counts), most = wide_splat(MAX_FEATURE_CORNERS);
    const uint32_t large_bits = wide_mask_bits(wide_greater(all, most));
    for (uint32_t bits = large_bits; bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits);
        subsample_face(hulls->of[lane], face->of[lane], (const crm_hull_vertex *)support->at[lane], &samples[lane]);
        corners.at[lane] = (char *)samples[lane].points;
    }

    const wide count = wide_min(all, most);
    const wide_vec3 first = found->corner[0] = wide_xyz(wide_read(corners, 0));
    wide place = wide_one();
    uint32_t i = 1;
    for (wide_mask has_corner = wide_true(); wide_any(has_corner); i++) {
        const size_t offset = reach_item(&corners, i, has_corner, sizeof(carom_vec3));
        found->corner[i] = wide_vec3_select(has_corner, wide_xyz(wide_read(corners, offset)), first);
        place = wide_add(place, wide_one());
        has_corner = wide_less(place, count);
    }
    set_corner_count(found, i);
    found->count = count;
}

/* The face must contain the flattest edge, along which the hull may be lying. The face with the closest normal need
 * not. */
static void find_on_hull(const wide_hull *hulls, const wide_vec3 *direction, feature *found)
{
    wide_records support;
    WIDE_NAME(crm_hull_support_vertex)(hulls, direction, &support);
    found->edge.first = wide_xyz(wide_read(support, 0));
    const crm_hull_edge *edge[WIDE_LANES];
    find_flattest_edges(hulls, &support, *direction, edge);

    wide_records end, left, right;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        end.at[lane] = (char *)&hulls->of[lane]->vertices[edge[lane]->end];
        left.at[lane] = (char *)&hulls->of[lane]->planes[edge[lane]->face[0]];
        right.at[lane] = (char *)&hulls->of[lane]->planes[edge[lane]->face[1]];
    }
    const wide_vec3 left_normal = wide_xyz(wide_read(left, 0)), right_normal = wide_xyz(wide_read(right, 0));
    const wide_mask is_right =
        wide_greater(wide_dot(wide_vec3_sub(right_normal, left_normal), *direction), wide_zero());
    found->edge.second = wide_xyz(wide_read(end, 0));
    found->normal = wide_vec3_select(is_right, right_normal, left_normal);
    found->has_face = wide_greater(wide_dot(found->normal, *direction), wide_splat(MIN_FACE_COSINE));

    wide_index face = wide_to_index(wide_keep(is_right, wide_one()));
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) face.of[lane] = edge[lane]->face[face.of[lane]];
    gather_faces(hulls, &face, &support, found);
}

void WIDE_NAME(crm_find_feature)(const support_map *shape, const wide_vec3 *direction, feature *found)
{
    const wide_vec3 local = wide_into_axes(shape->axes, *direction);
    found->count = wide_splat(2);
    switch (shape->kind) {
    case CRM_BOX: find_on_box(shape, local, found); break;
    case CRM_HULL: find_on_hull(&shape->hulls, &local, found); break;
    case CRM_FRUSTUM: find_on_frustum(shape, local, found); break;
    case CRM_TRIANGLE: find_on_triangle(shape, local, found); break;
    default: find_on_round(shape, local, found); break;
    }
    if (wide_all(found->has_face)) return;
    /* Lanes without a face get their edge as a polygon of two corners. */
    const bool has_corners = found->max_count > 2;
    found->count = wide_select(found->has_face, found->count, wide_splat(2));
    for (uint32_t i = 0; i <= found->max_count; i++) {
        const wide_vec3 end = i == 1 ? found->edge.second : found->edge.first;
        found->corner[i] = has_corners ? wide_vec3_select(found->has_face, found->corner[i], end) : end;
    }
}
