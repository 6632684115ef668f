/* Submerged volumes and their centres.
 *
 * A polyhedron's is a sum of tetrahedra between its clipped triangles and a point on the plane, so the cut face adds
 * nothing (Catto, "Exact buoyancy for polyhedra", 2006). An open mesh is a thin shell, so its triangles count by area.
 *
 * A round shape is a stack of discs along y, and the plane cuts a circular segment from each. It has up to three
 * pieces, in each of which the radius squared is a quadratic in y. Gauss's rule is exact over the discs that are wholly
 * in or out, so each piece is split where the plane begins and ceases to cut them. */
#include "solver/fluids/submerged.h"

#include "shape/hull/hull.h"
#include "shape/mesh/mesh.h"
#include "simd/trigonometry.h"

typedef struct triangle_cursor {
    uint32_t face, corner;
} triangle_cursor;

static void box_triangle(carom_vec3 half, uint32_t triangle, carom_vec3 corners[3])
{
    /* The bits of a corner's number are the signs of its x, y and z. */
    static const uint8_t faces[6][4] = {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3},
                                        {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}};
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t bits = faces[triangle / 2][i ? i + triangle % 2 : 0];
        corners[i] =
            (carom_vec3){bits & 1 ? half.x : -half.x, bits & 2 ? half.y : -half.y, bits & 4 ? half.z : -half.z};
    }
}

/* Writes the next triangle, from the shape's centre. False after the last. */
static bool next_triangle(const carom_shape *shape, triangle_cursor *at, carom_vec3 corners[3])
{
    if (shape->kind == CRM_BOX) {
        if (at->face == 12) return false;
        box_triangle(shape->geometry.core, at->face++, corners);
    } else if (shape->kind == CRM_HULL) {
        const crm_hull *const hull = shape->hull;
        if (at->face == hull->face_count) return false;
        const uint32_t *const fan = hull->face_corners + hull->face_starts[at->face];
        for (uint32_t i = 0; i < 3; i++) corners[i] = hull->vertices[fan[i ? at->corner + i : 0]].at;
        if (++at->corner + 2 >= hull->face_starts[at->face + 1] - hull->face_starts[at->face])
            *at = (triangle_cursor){at->face + 1, 0};
    } else {
        const crm_mesh *const mesh = shape->mesh;
        while (at->face < mesh->triangle_slot_count && crm_mesh_material_index(mesh, at->face) == CAROM_HOLE)
            at->face++;
        if (at->face == mesh->triangle_slot_count) return false;
        crm_mesh_corners(mesh, at->face++, corners);
        for (uint32_t i = 0; i < 3; i++) corners[i] = vec3_sub(corners[i], shape->centre);
    }
    return true;
}

/* A volume or an area, that times the sum of some corners, and the same measure of the whole shape. */
typedef struct sums {
    wide below, whole;
    wide_vec3 moment;
} sums;

/* The plane leaves one corner alone on its side. The triangle at that corner is added, or taken from the whole. */
WIDE_INLINE void add_triangle(const wide_vec3 p[3], const wide_quad *plane, wide_mask is_shell, sums *sum)
{
    wide_quad corner[3]; /* w is the depth */
    wide is_under[3];
    for (size_t i = 0; i < 3; i++) {
        corner[i] = wide_quad_of(p[i], wide_sub(plane->w, wide_dot(wide_xyz(*plane), p[i])));
        is_under[i] = wide_keep(wide_greater(corner[i].w, wide_zero()), wide_one());
    }
    const wide_mask first = wide_equal(is_under[1], is_under[2]), second = wide_equal(is_under[0], is_under[2]);
    const wide_quad a = wide_quat_select(first, corner[0], wide_quat_select(second, corner[1], corner[2]));
    const wide_quad b = wide_quat_select(first, corner[1], wide_quat_select(second, corner[2], corner[0]));
    const wide_quad c = wide_quat_select(first, corner[2], wide_quat_select(second, corner[0], corner[1]));
    const wide rest = wide_select(first, is_under[1], is_under[0]);
    const wide sign = wide_sub(wide_keep(wide_greater(a.w, wide_zero()), wide_one()), rest);

    const wide_vec3 ab = wide_vec3_sub(wide_xyz(b), wide_xyz(a)), ac = wide_vec3_sub(wide_xyz(c), wide_xyz(a)),
                    area = wide_cross(ab, ac);
    const wide size = wide_select(is_shell, wide_length(area),
                                  wide_dot(wide_sub_scaled(wide_xyz(a), wide_xyz(*plane), plane->w), area));
    const wide depth = wide_abs(a.w), to_b = wide_mul(depth, wide_inverse_or_zero(wide_add(depth, wide_abs(b.w)))),
               to_c = wide_mul(depth, wide_inverse_or_zero(wide_add(depth, wide_abs(c.w))));
    const wide all = wide_mul(size, rest), tip = wide_mul(wide_mul(size, sign), wide_mul(to_b, to_c));
    sum->whole = wide_add(sum->whole, size);
    sum->below = wide_add(sum->below, wide_add(all, tip));
    sum->moment = wide_add_scaled(sum->moment, wide_xyz(a), wide_times(wide_add(all, tip), 3));
    sum->moment = wide_add_scaled(sum->moment, ab, wide_add_product(all, tip, to_b));
    sum->moment = wide_add_scaled(sum->moment, ac, wide_add_product(all, tip, to_c));
}

WIDE_INLINE wide ratio_or_zero(wide a, wide b)
{
    return wide_flip_sign(wide_mul(a, wide_inverse_or_zero(wide_abs(b))), b);
}

static void submerge_polyhedra(const carom_shape *const *shapes, uint32_t lanes, const wide_quad *plane,
                               wide_quad *part)
{
    triangle_cursor cursors[WIDE_LANES] = {{0}};
    uint32_t shells = 0;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        shells |= (uint32_t)(shapes[lane]->kind == CRM_TRIANGLE && !shapes[lane]->mesh->mass.is_closed) << lane;
    const wide_mask is_shell = wide_mask_of_bits(shells);
    sums sum = {wide_zero(), wide_zero(), wide_vec3_zero()};
    for (uint32_t left = lanes; left;) {
        carom_vec3 corners[WIDE_LANES][4] = {{{0}}}; /* the last lets the third be read as a quad */
        for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
            if (left >> lane & 1 && !next_triangle(shapes[lane], &cursors[lane], corners[lane])) left ^= 1u << lane;
        wide_vec3 p[3];
        for (size_t i = 0; i < 3; i++) p[i] = wide_xyz(wide_read(WIDE_FROM(corners, 0), i * sizeof(carom_vec3)));
        add_triangle(p, plane, is_shell, &sum);
    }
    const wide_vec3 corner_sum = wide_scale(sum.moment, ratio_or_zero(wide_one(), sum.below));
    const wide_vec3 centre =
        wide_vec3_select(is_shell, wide_scale(corner_sum, wide_splat(1.0f / 3)),
                         wide_scale(wide_add_scaled(corner_sum, wide_xyz(*plane), plane->w), wide_splat(0.25f)));
    *part =
        wide_quat_select(wide_mask_of_bits(lanes), wide_quad_of(centre, ratio_or_zero(sum.below, sum.whole)), *part);
}

/* Between `low` and `high`, the radius squared is r0 + r1 u + r2 u^2, where u = y - origin. Two quads. */
typedef struct piece {
    float r0, r1, r2, origin;
    float low, high, zero[2];
} piece;

/* A bottom cap, a cone and a top cap, from the shape's centre. Any may be empty. */
static void find_pieces(const carom_shape *shape, piece pieces[3])
{
    const float a = shape->bottom_radius, b = shape->top_radius, h = shape->half_height, shift = shape->centre.y;
    const bool has_caps = shape->kind != CRM_FRUSTUM;
    /* The cone is tangent to the caps at the latitude with this sine. */
    const float sine = !has_caps || a == b ? 0 : fabsf(a - b) < 2 * h ? (a - b) / (2 * h) : copysignf(1, a - b);
    const float cosine = sqrtf(1 - sine * sine), low = a * sine - h, high = b * sine + h, start = a * cosine;
    const float slope = high > low ? (b - a) * cosine / (high - low) : 0;
    pieces[0] = (piece){a * a, 0, -1, -h - shift, -a, has_caps ? a * sine : -a, {0}};
    pieces[1] = (piece){start * start, 2 * start * slope, slope * slope, low - shift, 0, max_float(high - low, 0), {0}};
    pieces[2] = (piece){b * b, 0, -1, h - shift, has_caps ? b * sine : b, b, {0}};
}

/* The plane in a piece's terms: across * x + along * u <= offset, where x is a disc's own axis along the normal. */
typedef struct piece_plane {
    wide across, along, offset;
} piece_plane;

/* The ends of the range in which across^2 radius^2 > (offset - along u)^2. If there is none, any values will do. */
WIDE_INLINE void find_cut(wide_quad r, piece_plane p, wide ends[2])
{
    const wide ss = wide_square(p.across), cc = wide_square(p.along), dd = wide_square(p.offset),
               cd = wide_mul(p.along, p.offset);
    const wide half_r1 = wide_times(r.y, 0.5f), half_b = wide_add_product(cd, ss, half_r1);
    /* The discriminant, arranged so that nothing cancels when the shape is upright. */
    const wide rest = wide_add_product(wide_add_product(wide_mul(r.y, cd), r.z, dd), r.x, cc);
    const wide discriminant =
        wide_mul(ss, wide_add_product(rest, ss, wide_sub_product(wide_square(half_r1), r.x, r.z)));
    const wide q = wide_neg(wide_add(half_b, wide_flip_sign(wide_sqrt(wide_max(discriminant, wide_zero())), half_b)));
    const wide first = ratio_or_zero(q, wide_sub(wide_mul(ss, r.z), cc)),
               second = ratio_or_zero(wide_sub(wide_mul(ss, r.x), dd), q);
    ends[0] = wide_min(first, second);
    ends[1] = wide_max(first, second);
}

/* The moment's x is along the discs' own axis. */
static void add_discs(const wide_quad *r, const piece_plane *p, const wide range[2], sums *sum)
{
    static const float nodes[] = {0.06943184f, 0.33000948f, 0.66999052f, 0.93056816f},
                       weights[] = {0.17392742f, 0.32607258f};
    const wide length = wide_sub(range[1], range[0]);
    for (size_t i = 0; i < 4; i++) {
        const wide u = wide_add(range[0], wide_times(length, nodes[i])),
                   weight = wide_times(length, weights[i < 2 ? i : 3 - i]);
        const wide squared = wide_max(wide_add_product(r->x, u, wide_add_product(r->y, u, r->z)), wide_zero()),
                   radius = wide_sqrt(squared);
        const wide depth = wide_sub_product(p->offset, p->along, u);
        const wide t = ratio_or_zero(depth, wide_max(wide_mul(p->across, radius), wide_abs(depth)));
        const wide chord = wide_sqrt(wide_max(wide_sub_product(wide_one(), t, t), wide_zero()));
        const wide disc = wide_mul(squared, weight),
                   volume = wide_mul(disc, wide_add_product(wide_atan2(chord, wide_neg(t)), t, chord));
        sum->whole = wide_add(sum->whole, wide_times(disc, (float)CRM_PI));
        sum->below = wide_add(sum->below, volume);
        sum->moment.x = wide_sub_product(sum->moment.x, wide_times(wide_mul(disc, radius), 2.0f / 3),
                                         wide_mul(wide_square(chord), chord));
        sum->moment.y = wide_add_product(sum->moment.y, volume, wide_add(u, r->w));
    }
}

static void submerge_round_shapes(const carom_shape *const *shapes, uint32_t lanes, const wide_quad *plane,
                                  wide_quad *part)
{
    piece pieces[WIDE_LANES][3] = {{{0}}};
    for (uint32_t bits = lanes; bits; bits &= bits - 1) find_pieces(shapes[lowest_bit(bits)], pieces[lowest_bit(bits)]);
    const wide across = wide_sqrt(wide_add_product(wide_square(plane->x), plane->z, plane->z));
    sums sum = {wide_zero(), wide_zero(), wide_vec3_zero()};
    for (size_t i = 0; i < 3; i++) {
        const wide_quad r = wide_read(WIDE_FROM(pieces, 0), i * sizeof(piece)),
                        range = wide_read(WIDE_FROM(pieces, 0), i * sizeof(piece) + offsetof(piece, low));
        const piece_plane p = {across, plane->y, wide_sub_product(plane->w, plane->y, r.w)};
        wide ends[4] = {range.x, range.x, range.y, range.y};
        find_cut(r, p, ends + 1);
        for (size_t k = 1; k < 3; k++) ends[k] = wide_clamp(ends[k], range.x, range.y);
        for (size_t k = 0; k < 3; k++)
            if (wide_any(wide_less(ends[k], ends[k + 1]))) add_discs(&r, &p, ends + k, &sum);
    }
    const wide per_volume = wide_inverse_or_zero(sum.below);
    const wide outwards = wide_mul(wide_mul(sum.moment.x, per_volume), wide_inverse_or_zero(across));
    const wide_quad found = {wide_mul(plane->x, outwards), wide_mul(sum.moment.y, per_volume),
                             wide_mul(plane->z, outwards), ratio_or_zero(sum.below, sum.whole)};
    *part = wide_quat_select(wide_mask_of_bits(lanes), found, *part);
}

/* A cap of height t radii holds t^2 (3 - t) / 4 of the sphere, and its centre is 3 (2 - t)^2 / (4 (3 - t)) radii down.
 */
WIDE_INLINE wide_quad submerged_cap(const wide_quad *plane, wide radius)
{
    const wide t =
        wide_clamp(wide_add_product(wide_one(), plane->w, wide_inverse_or_zero(radius)), wide_zero(), wide_splat(2));
    const wide rest = wide_sub(wide_splat(3), t),
               rise = wide_div(wide_times(wide_square(wide_sub(rest, wide_one())), -0.75f), rest);
    return wide_quad_of(wide_scale(wide_xyz(*plane), wide_mul(rise, radius)),
                        wide_times(wide_mul(wide_square(t), rest), 0.25f));
}

void WIDE_NAME(crm_submerge)(const carom_shape *const shapes[WIDE_LANES], const wide_quad *plane, wide_quad *part)
{
    wide_records records;
    uint32_t spheres = 0, flat = 0;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const crm_shape_kind kind = shapes[lane]->kind;
        CRM_ASSERT(kind != CRM_PLANE);
        records.at[lane] = (char *)shapes[lane];
        spheres |= (uint32_t)(kind == CRM_SPHERE) << lane;
        flat |= (uint32_t)(kind == CRM_BOX || kind == CRM_HULL || kind == CRM_TRIANGLE) << lane;
    }
    const wide_quad geometry = wide_read(records, offsetof(carom_shape, geometry));
    const wide reach = wide_add(wide_dot(wide_vec3_abs(wide_xyz(*plane)), wide_xyz(geometry)), geometry.w);
    const wide_vec3 centroid = wide_vec3_sub(wide_xyz(wide_read(records, offsetof(carom_shape, centre_of_mass))),
                                             wide_xyz(wide_read(records, offsetof(carom_shape, centre))));
    const wide_mask is_cut = wide_less(wide_abs(plane->w), reach);
    *part = wide_quad_of(centroid, wide_keep(wide_greater(plane->w, wide_zero()), wide_one()));
    const uint32_t cut = wide_mask_bits(is_cut);
    if (!cut) return;
    const wide_quad near = wide_quad_of(wide_xyz(*plane), wide_keep(is_cut, plane->w));
    if (cut & spheres)
        *part = wide_quat_select(wide_mask_of_bits(cut & spheres), submerged_cap(&near, geometry.w), *part);
    if (cut & flat) submerge_polyhedra(shapes, cut & flat, &near, part);
    if (cut & ~(flat | spheres)) submerge_round_shapes(shapes, cut & ~(flat | spheres), &near, part);
    /* Rounding can put the centre of a sliver anywhere. */
    const wide_vec3 half = wide_vec3_add(wide_xyz(geometry), wide_vec3_all(geometry.w));
    const wide_quad bounded = wide_quad_of(wide_vec3_min(wide_vec3_max(wide_xyz(*part), wide_vec3_neg(half)), half),
                                           wide_clamp(part->w, wide_zero(), wide_one()));
    *part = wide_quat_select(is_cut, bounded, *part);
}
