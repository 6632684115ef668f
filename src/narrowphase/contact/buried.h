/* Bodies that were created inside each other, one pair per lane. */
#ifndef CAROM_NARROWPHASE_CONTACT_BURIED_H
#define CAROM_NARROWPHASE_CONTACT_BURIED_H

#include "narrowphase/contact/patch.h"

WIDE_INLINE wide_mask are_both_dynamic(const wide_index *flags)
{
    return wide_has_flag(flags->of, CRM_PAIR_A_DYNAMIC | CRM_PAIR_B_DYNAMIC);
}

/* Bodies that were created at one point would all part along one axis, and a long row parts slowly and violently. So
 * each is taken to lie a little off that point, in a direction of its own. */
static inline void scatter(const wide_index *a, const wide_index *b, wide_mask lanes, wide_mask planar,
                           const wide *size, wide_vec3 *offset)
{
    wide_floats apart[3];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const uint64_t from = crm_hash_word(crm_hash_word(0, a->of[lane]), 0),
                       to = crm_hash_word(crm_hash_word(0, b->of[lane]), 0);
        for (size_t i = 0; i < 3; i++)
            apart[i].of[lane] = (float)(uint16_t)(to >> (16 + 16 * i)) - (float)(uint16_t)(from >> (16 + 16 * i));
    }
    wide_vec3 direction = wide_vec3_load(apart[0].of, apart[1].of, apart[2].of, 0);
    direction.z = wide_keep(wide_not(planar), direction.z);
    *offset = wide_vec3_select(
        lanes, wide_scale(direction, wide_times(*size, CRM_CURVED_RECYCLE_DISTANCE / UINT16_MAX)), *offset);
}

/* Whether a body that is not dynamic holds the other up against gravity. */
WIDE_INLINE wide_mask holds_up(const crm_step *step, const wide_index *flags, wide_vec3 normal)
{
    const wide pull = wide_dot(normal, wide_vec3_splat(step->gravity));
    return wide_greater(wide_select(wide_has_flag(flags->of, CRM_PAIR_A_DYNAMIC), pull, wide_neg(pull)),
                        wide_splat(crm_least_support(step)));
}

/* Only a new pair can become buried. One that a load has pressed as deep must go on bearing that load, and so must a
 * floor. A wall or a ceiling gives way instead, or the two would wedge a body and shoot it out. `offset` runs between
 * the shapes' centres. Returns the buried pairs of two dynamic bodies. */
WIDE_INLINE wide_mask flag_buried(const crm_pairs *pairs, const crm_step *step, wide_index index,
                                  const wide_index *flags, wide_mask is_new, const wide_manifold *manifold,
                                  wide_vec3 offset, wide size)
{
    const wide_mask was = wide_has_flag(flags->of, CRM_PAIR_BURIED), may_be = wide_or(was, is_new);
    if (!wide_any(may_be)) return may_be;
    const wide_mask are_dynamic = are_both_dynamic(flags);
    const wide bound = wide_times(wide_select(are_dynamic, wide_length(offset), size), -CRM_BURIED_DEPTH);
    const wide_mask is = wide_and_not(wide_and(may_be, wide_less(manifold->separation, bound)),
                                      wide_and_not(holds_up(step, flags, manifold->normal), are_dynamic));
    for (uint32_t bits = wide_mask_bits(is) ^ wide_mask_bits(was); bits; bits &= bits - 1)
        pairs->flags[index.of[lowest_bit(bits)]] = flags->of[lowest_bit(bits)] ^ CRM_PAIR_BURIED;
    return wide_and(is, are_dynamic);
}

/* Buried shapes are pushed apart at their centres. Along the axis of least penetration, a crowd of like boxes would
 * grow into one long row. `centre` is a's, from its centre of mass. */
static inline void push_from_centres(wide_mask lanes, wide_mask planar, const wide_vec3 *centre,
                                     const wide_vec3 *offset, wide_manifold *manifold)
{
    const wide_vec3 way = {offset->x, offset->y, wide_keep(wide_not(planar), offset->z)};
    const wide length = wide_length(way);
    lanes = wide_and(lanes, wide_greater(length, wide_zero()));
    manifold->normal = wide_vec3_select(lanes, wide_scale(way, wide_inverse_or_zero(length)), manifold->normal);
    manifold->point[0] = wide_vec3_select(
        lanes, wide_add_scaled(*centre, manifold->normal, wide_times(wide_sub(length, manifold->separation), 0.5f)),
        manifold->point[0]);
    for (size_t i = 0; i < MAX_POINTS; i++)
        manifold->gap[i] = wide_select(lanes, i ? wide_splat(CRM_NO_GAP) : manifold->separation, manifold->gap[i]);
}

#endif
