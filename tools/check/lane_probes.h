/* The inline operations of src/simd, built once a backend so that they can be checked on their own.
 * Every array is padded to a multiple of CRM_MAX_LANES. */
#ifndef CAROM_CHECK_LANE_PROBES_H
#define CAROM_CHECK_LANE_PROBES_H

#include "simd/backend.h"

typedef struct probe_quad {
    carom_vec3 xyz;
    float w;
} probe_quad;

typedef struct lane_probes {
    void (*contact_basis)(size_t count, const probe_quad *normals, probe_quad *first, probe_quad *second);
} lane_probes;

CRM_DECLARE_KERNELS(lane_probes)

#endif
