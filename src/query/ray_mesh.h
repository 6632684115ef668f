/* A ray cast against one mesh or height field. */
#ifndef CAROM_QUERY_RAY_MESH_H
#define CAROM_QUERY_RAY_MESH_H

#include "query/frame.h"
#include "simd/wide.h"

/* Returns whether the ray hits within the limit. If so, sets the hit's distance, normal, triangle and material index.
 */
bool WIDE_NAME(crm_ray_mesh)(const crm_query *query, uint32_t collider, const cast_path *ray, float limit,
                             crm_hit_mode mode, carom_hit *hit);

#endif
