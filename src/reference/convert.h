/* Between the API's vectors and rotations, and the reference's. Widening is exact, and narrowing rounds to floats. */
#ifndef CAROM_REFERENCE_CONVERT_H
#define CAROM_REFERENCE_CONVERT_H

#include "reference/vector.h"

#include <carom/base.h>

static inline ref_vec widen(carom_vec3 a) { return (ref_vec){a.x, a.y, a.z}; }
static inline ref_vec widen_pos(carom_pos p) { return (ref_vec){p.x, p.y, p.z}; }
static inline ref_quat widen_turn(carom_quat q) { return (ref_quat){q.x, q.y, q.z, q.w}; }

static inline carom_vec3 narrow(ref_vec a) { return (carom_vec3){(float)a.x, (float)a.y, (float)a.z}; }
static inline carom_quat narrow_turn(ref_quat q)
{
    return (carom_quat){(float)q.x, (float)q.y, (float)q.z, (float)q.w};
}

#endif
