/* Collides two colliders and turns the manifold into a patch, one pair per lane.
 *
 * A patch is the geometry of a crm_contact: a centre c, where friction acts, and up to four points p_i about it.
 *
 *     c = sum(w_i p_i) / sum(w_i),      w_i = clamp(1 - (gap_i - max(min gap, 0)) / fade, 0, 1)
 *     lever_i = (p_i - c) x n
 *
 * with fade = CRM_SPECULATIVE_MARGIN size. The weights keep speculative points, which carry no load, from moving c.
 *
 * Functions here take `points`, the max point count for the pair's shape kinds. So pairs with a sphere do not pay for
 * four points. */
#ifndef CAROM_NARROWPHASE_CONTACT_PATCH_H
#define CAROM_NARROWPHASE_CONTACT_PATCH_H

#include "body/wide_collider.h"
#include "broadphase/pairs.h"
#include "core/tuning.h"
#include "narrowphase/contact/contact.h"
#include "narrowphase/pairs/manifold.h"

enum { MAX_POINTS = CAROM_MAX_MANIFOLD_POINTS };

WIDE_INLINE bool kinds_have_one_point(uint32_t kinds) { return kinds / CRM_SHAPE_KINDS == CRM_SPHERE; }

/* What the collision kernels need of a pair besides its placements. */
typedef struct wide_pair_detail {
    wide_detail a, b;
    wide_vec3 hint; /* the last normal */
    wide_quad seam; /* a crm_seam, or zero; read only if has_seam */
    bool has_seam;
    wide_mask planar; /* neither body can leave the xy plane */
} wide_pair_detail;

/* Reads the hint, and the shapes if their kinds need them. A triangle's vertices are read separately. */
WIDE_INLINE void read_pair_detail(const crm_colliders *colliders, uint32_t kinds, wide_index a, wide_index b,
                                  wide_vec3 hint, wide_pair_detail *detail)
{
    detail->hint = hint;
    if (!crm_kind_has_detail(kinds % CRM_SHAPE_KINDS)) return;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        detail->a.source[lane] = colliders->source[a.of[lane]].shape;
        detail->b.source[lane] = colliders->source[b.of[lane]].shape;
    }
}

WIDE_INLINE wide_mask either_has(const wide_index *flags_a, const wide_index *flags_b, uint32_t flag)
{
    return wide_or(wide_has_flag(flags_a->of, flag), wide_has_flag(flags_b->of, flag));
}

WIDE_INLINE wide_mask stays_in_plane(const wide_index *body_flags)
{
    return wide_or(wide_has_flag(body_flags->of, CAROM_LOCK_TO_XY_PLANE),
                   wide_not(wide_has_flag(body_flags->of, CRM_BODY_DYNAMIC)));
}

/* For thin boxes the axis of minimum penetration is z, along which bodies locked to the xy plane cannot separate.
 * Collides those lanes again with the boxes thickened. */
void WIDE_NAME(crm_collide_in_plane)(uint32_t kinds, wide_shape_pair pair, wide_mask lanes, wide_manifold *manifold);

WIDE_INLINE bool kinds_have_triangles(uint32_t kinds)
{
    return kinds % CRM_SHAPE_KINDS == CRM_TRIANGLE || kinds / CRM_SHAPE_KINDS == CRM_TRIANGLE;
}

WIDE_INLINE void read_seams(const crm_pairs *pairs, wide_index index, const wide_index *flags, wide_pair_detail *detail)
{
    const wide_mask has_seam = wide_has_flag(flags->of, CRM_PAIR_SEAM);
    detail->has_seam = wide_any(has_seam);
    if (!detail->has_seam) return;
    const wide_quad seam = wide_read(WIDE_AT(pairs->seam, index.of), 0);
    detail->seam = wide_quad_of(wide_vec3_keep(has_seam, wide_xyz(seam)), wide_keep(has_seam, seam.w));
}

void WIDE_NAME(crm_hide_seam)(uint32_t kinds, const wide_shape_pair *pair, const wide_quad *seam,
                              wide_manifold *manifold);

/* The placements are in world axes, and `centre_offset` runs from a's centre of mass to b's. The manifold's points are
 * relative to a's centre of mass. */
WIDE_INLINE void collide_placed(uint32_t kinds, const wide_placement *a, const wide_placement *b,
                                const wide_pair_detail *detail, wide_vec3 centre_offset, wide reach, size_t points,
                                wide_manifold *manifold)
{
    const wide_shape_pair pair = {
        .a = {a->rotation, a->core, a->radius, &detail->a},
        .b = {b->rotation, b->core, b->radius, &detail->b},
        .offset = wide_vec3_add(centre_offset, wide_vec3_sub(b->offset, a->offset)),
        .reach = reach,
        .hint = detail->hint,
    };
    WIDE_NAME(crm_collide_shapes)(kinds / CRM_SHAPE_KINDS, kinds % CRM_SHAPE_KINDS, &pair, manifold);
    if (detail->has_seam) WIDE_NAME(crm_hide_seam)(kinds, &pair, &detail->seam, manifold);
    const wide_mask along_locked_axis = wide_and(wide_and(detail->planar, wide_less(manifold->separation, wide_zero())),
                                                 wide_greater(wide_abs(manifold->normal.z), wide_splat(0.999f)));
    if (kinds % CRM_SHAPE_KINDS == CRM_BOX && wide_any(along_locked_axis))
        WIDE_NAME(crm_collide_in_plane)(kinds, pair, along_locked_axis, manifold);
    for (size_t i = 0; i < points; i++) manifold->point[i] = wide_vec3_add(manifold->point[i], a->offset);
}

typedef struct wide_point {
    wide lever_x, lever_y, gap, impulse;
} wide_point;

/* The geometry of a crm_contact. */
typedef struct wide_patch {
    wide_axes basis;
    wide_vec3 arm_a, arm_b;
    wide_point point[MAX_POINTS];
    wide_mask has_point, has_several;
} wide_patch;

WIDE_INLINE wide_mask is_present(wide gap) { return wide_less(gap, wide_splat(0.5f * CRM_ABSENT_GAP)); }

/* Computes the centre and the levers: see the top of the file. A patch with one point keeps it first. */
void WIDE_NAME(crm_centre_patch)(const wide_manifold *manifold, wide size, wide *centre_gap, wide_patch *patch);

/* Keeps the points whose gap is at most `reach`. */
WIDE_INLINE void patch_from_manifold(const wide_manifold *manifold, wide_vec3 centre_offset, wide size, wide reach,
                                     size_t points, wide_patch *patch)
{
    patch->basis = wide_contact_basis(manifold->normal);
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide gap =
            wide_select(wide_less_equal(manifold->gap[i], reach), manifold->gap[i], wide_splat(CRM_ABSENT_GAP));
        patch->point[i] = (wide_point){wide_zero(), wide_zero(), gap, wide_zero()};
    }
    wide centre_gap = patch->point[0].gap;
    patch->arm_a = manifold->point[0];
    patch->has_point = is_present(centre_gap);
    patch->has_several = wide_false();
    if (points > 1) WIDE_NAME(crm_centre_patch)(manifold, size, &centre_gap, patch);
    centre_gap = wide_keep(patch->has_point, centre_gap);
    patch->arm_b = wide_vec3_sub(wide_add_scaled(patch->arm_a, manifold->normal, centre_gap), centre_offset);
}

WIDE_INLINE wide_point read_point(wide_records contacts, size_t i)
{
    const wide_quad quad = wide_read(contacts, offsetof(crm_contact, points) + i * sizeof(crm_point));
    return (wide_point){quad.x, quad.y, quad.z, quad.w};
}

WIDE_INLINE void write_point(wide_records contacts, size_t i, wide_point point)
{
    wide_write(contacts, offsetof(crm_contact, points) + i * sizeof(crm_point),
               (wide_quad){point.lever_x, point.lever_y, point.gap, point.impulse});
}

/* Writes all of a contact except its angular impulses. */
WIDE_INLINE void write_patch(wide_records contacts, const wide_patch *patch, size_t points, wide friction,
                             wide friction_x, wide friction_y)
{
    wide_write(contacts, offsetof(crm_contact, normal), wide_quad_of(patch->basis.z, friction));
    wide_write(contacts, offsetof(crm_contact, arm_a), wide_quad_of(patch->arm_a, friction_x));
    wide_write(contacts, offsetof(crm_contact, arm_b), wide_quad_of(patch->arm_b, friction_y));
    for (size_t i = 0; i < points; i++) write_point(contacts, i, patch->point[i]);
}

/* For a new manifold: sets the pairs' CRM_PAIR_HAS_POINT and CRM_PAIR_HAS_PATCH, and clears CRM_PAIR_MERGED. */
WIDE_INLINE void flag_points(const crm_pairs *pairs, wide_index index, uint32_t point_bits, uint32_t several_bits)
{
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        uint32_t *const flags = &pairs->flags[index.of[lane]];
        *flags = (*flags & ~(uint32_t)(CRM_PAIR_HAS_POINT | CRM_PAIR_HAS_PATCH | CRM_PAIR_MERGED)) |
                 (point_bits >> lane & 1) * CRM_PAIR_HAS_POINT | (several_bits >> lane & 1) * CRM_PAIR_HAS_PATCH;
    }
}

#endif
