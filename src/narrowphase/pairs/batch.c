#include "narrowphase/pairs/batch.h"

#include "narrowphase/manifold.h"

WIDE_INLINE wide_shape read_shape(wide_records pairs, size_t offset)
{
    const wide_quad geometry = wide_read(pairs, offset + offsetof(crm_turned_shape, geometry));
    return (wide_shape){wide_read(pairs, offset + offsetof(crm_turned_shape, rotation)), wide_xyz(geometry),
                        geometry.w};
}

WIDE_INLINE void collide_bundle(crm_shape_kind kind_a, crm_shape_kind kind_b, wide_records in, wide_records out)
{
    const wide_quad offset = wide_read(in, offsetof(crm_shape_pair, offset));
    const wide_shape_pair pair = {read_shape(in, offsetof(crm_shape_pair, a)),
                                  read_shape(in, offsetof(crm_shape_pair, b)), wide_xyz(offset), offset.w};
    wide_manifold manifold;
    WIDE_NAME(crm_collide_shapes)(kind_a, kind_b, &pair, &manifold);
    wide_write(out, offsetof(crm_pair_manifold, normal), wide_quad_of(manifold.normal, manifold.separation));
    for (size_t i = 0; i < CAROM_MAX_MANIFOLD_POINTS; i++)
        wide_write(out, offsetof(crm_pair_manifold, points) + i * sizeof(crm_pair_point),
                   wide_quad_of(manifold.point[i], manifold.gap[i]));
}

static void collide(crm_shape_kind kind_a, crm_shape_kind kind_b, size_t count, const crm_shape_pair *pairs,
                    crm_pair_manifold *manifolds)
{
    size_t first = 0;
    for (; first + WIDE_LANES <= count; first += WIDE_LANES)
        collide_bundle(kind_a, kind_b, WIDE_FROM(pairs, first), WIDE_FROM(manifolds, first));
    if (first == count) return;

    /* Spare lanes repeat the last pair, and so write the same manifold again. */
    uint32_t tail[WIDE_LANES];
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        tail[lane] = first + lane < count ? lane : (uint32_t)(count - first - 1);
    collide_bundle(kind_a, kind_b, WIDE_AT(pairs + first, tail), WIDE_AT(manifolds + first, tail));
}

const crm_batch_kernels WIDE_NAME(crm_batch_kernels) = {collide};
