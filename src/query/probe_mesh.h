/* A probe against one mesh or height field. */
#ifndef CAROM_QUERY_PROBE_MESH_H
#define CAROM_QUERY_PROBE_MESH_H

#include "query/frame.h"
#include "simd/wide.h"

/* Finds the closest triangle within the limit, or for an overlap the first, and returns whether there is one. `path` is
 * that of the probe's centre. Of the hit, it sets the geometry, the triangle and the material index. */
bool WIDE_NAME(crm_probe_mesh)(const crm_query *query, const crm_probe *probe, uint32_t collider, const cast_path *path,
                               float limit, carom_hit *hit);

#endif
