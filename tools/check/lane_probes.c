/* Runs the operations of src/simd on arrays. Compiled once per backend. */
#include "check/lane_probes.h"

#include "simd/index.h"
#include "simd/matrix.h"

static void contact_basis(size_t count, const probe_quad *normals, probe_quad *first, probe_quad *second)
{
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        const wide_axes basis = wide_contact_basis(wide_xyz(wide_read(WIDE_FROM(normals, i), 0)));
        wide_write(WIDE_FROM(first, i), 0, wide_quad_of(basis.x, wide_zero()));
        wide_write(WIDE_FROM(second, i), 0, wide_quad_of(basis.y, wide_zero()));
    }
}

static wide truth(wide_mask mask)
{
    float lanes[WIDE_LANES];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) lanes[lane] = (float)(wide_mask_bits(mask) >> lane & 1);
    return wide_load(lanes);
}

static void operations(size_t count, const float *as, const float *bs, const uint32_t *all_flags, float *results,
                       size_t stride)
{
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        const wide a = wide_load(as + i), b = wide_load(bs + i);
        const uint32_t *const flags = all_flags + i;
#define WIDE_FORM(name, wide_form, plain_form) wide_form,
        const wide values[] = {PROBE_OPERATIONS(WIDE_FORM)};
#undef WIDE_FORM
        for (size_t row = 0; row < PROBE_OPERATION_COUNT; row++) wide_store(results + row * stride + i, values[row]);
    }
}

static void transposes(size_t count, const probe_quad *quads, const uint32_t *order, float *xs, probe_quad *permuted)
{
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        const wide_quad quad = wide_read(WIDE_AT(quads, order + i), 0);
        wide_store(xs + i, quad.x);
        wide_write(WIDE_FROM(permuted, i), 0, (wide_quad){quad.y, quad.z, quad.w, quad.x});
    }
}

static void gathers(uint32_t count, const uint32_t *order, const float *floats, uint32_t *twice, float *found)
{
    for (uint32_t i = 0; i < count; i += WIDE_LANES) {
        const wide_index index = wide_index_from(order, i, count);
        memcpy(twice + i, wide_gather_indices(order, index).of, sizeof index);
        wide_store(found + i, wide_gather(floats, index));
    }
}

static uint32_t compress(size_t count, const uint32_t *words, uint32_t *odd)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i += WIDE_LANES)
        kept += wide_compress(odd + kept, words + i, wide_mask_bits(wide_has_flag(words + i, 1)));
    return kept;
}

static void doubles(size_t count, const probe_doubles *a, probe_doubles *b, probe_quad *differences)
{
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        const wide_records from = WIDE_FROM(a, i), to = WIDE_FROM(b, i);
        const wide_quad difference = wide_subtract_doubles(from.at, to.at);
        wide_write(WIDE_FROM(differences, i), 0, difference);
        wide_add_to_doubles(to.at, difference);
    }
}

const lane_probes WIDE_NAME(lane_probes) = {contact_basis, operations, transposes, gathers, compress, doubles};
