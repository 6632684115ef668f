/* Gathers an array of pairs into bundles, runs their kernel, and scatters the manifolds. */
#include "narrowphase/pairs/batch.h"

#include "narrowphase/convex/convex.h"

WIDE_INLINE wide_shape read_shape(wide_records pairs, size_t offset)
{
    const wide_quad geometry = wide_read(pairs, offset + offsetof(crm_oriented_shape, geometry));
    return (wide_shape){wide_read(pairs, offset + offsetof(crm_oriented_shape, rotation)), wide_xyz(geometry),
                        geometry.w, NULL};
}

static void read_detail(crm_shape_kind kind, const wide_records *pairs, size_t offset, wide_detail *detail)
{
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        detail->source[lane] = ((const crm_detail *)(pairs->at[lane] + offset))->source;
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        detail->triangle_id[lane] = ((const crm_detail *)(pairs->at[lane] + offset))->triangle_id;
    detail->sensor_bits = 0;
    for (size_t i = 0; kind == CRM_TRIANGLE && i < 3; i++)
        detail->corner[i] = wide_xyz(wide_read(*pairs, offset + offsetof(crm_detail, corner) + i * sizeof(carom_vec3)));
}

WIDE_INLINE void collide_bundle(crm_shape_kind kind_a, crm_shape_kind kind_b, wide_records in, wide_records out)
{
    const wide_quad offset = wide_read(in, offsetof(crm_shape_pair, offset));
    wide_detail detail_a, detail_b;
    wide_shape_pair pair = {read_shape(in, offsetof(crm_shape_pair, a)), read_shape(in, offsetof(crm_shape_pair, b)),
                            wide_xyz(offset), offset.w, wide_vec3_zero()};
    if (crm_kind_has_detail(kind_b)) {
        const wide_records records = in;
        read_detail(kind_a, &records, offsetof(crm_shape_pair, detail_a), &detail_a);
        read_detail(kind_b, &records, offsetof(crm_shape_pair, detail_b), &detail_b);
        pair.a.detail = &detail_a;
        pair.b.detail = &detail_b;
        pair.hint = wide_xyz(wide_read(in, offsetof(crm_shape_pair, hint)));
    }
    wide_manifold manifold;
    if (kind_b == CRM_TRIANGLE && !detail_b.source[0])
        WIDE_NAME(crm_convex_convex)(kind_a, kind_b, &pair, &manifold);
    else
        WIDE_NAME(crm_collide_shapes)(kind_a, kind_b, &pair, &manifold);
    wide_write(out, offsetof(crm_pair_manifold, normal), wide_quad_of(manifold.normal, manifold.separation));
    for (size_t i = 0; i < CAROM_MAX_MANIFOLD_POINTS; i++)
        wide_write(out, offsetof(crm_pair_manifold, points) + i * sizeof(crm_pair_point),
                   wide_quad_of(manifold.point[i], manifold.gap[i]));
}

static void collide(crm_shape_kind kind_a, crm_shape_kind kind_b, size_t count, const crm_shape_pair *pairs,
                    crm_pair_manifold *manifolds)
{
    for (size_t first = 0; first < count; first += WIDE_LANES) {
        /* Spare lanes repeat the last pair, and so write the same manifold again. */
        uint32_t places[WIDE_LANES];
        for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
            places[lane] = first + lane < count ? lane : (uint32_t)(count - first - 1);
        collide_bundle(kind_a, kind_b, WIDE_AT(pairs + first, places), WIDE_AT(manifolds + first, places));
    }
}

const crm_batch_kernels WIDE_NAME(crm_batch_kernels) = {collide};
