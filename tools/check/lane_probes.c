#include "check/lane_probes.h"

#include "simd/matrix.h"

static void contact_basis(size_t count, const probe_quad *normals, probe_quad *first, probe_quad *second)
{
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        const wide_axes basis = wide_contact_basis(wide_xyz(wide_read(WIDE_FROM(normals, i), 0)));
        wide_write(WIDE_FROM(first, i), 0, wide_quad_of(basis.x, wide_zero()));
        wide_write(WIDE_FROM(second, i), 0, wide_quad_of(basis.y, wide_zero()));
    }
}

const lane_probes WIDE_NAME(lane_probes) = {contact_basis};
