/* The checks that the public queries share. */
#ifndef CAROM_WORLD_QUERIES_ARGUMENTS_H
#define CAROM_WORLD_QUERIES_ARGUMENTS_H

#include "query/query.h"
#include "world/world.h"

static const carom_shape crm_point_shape = {.kind = CRM_SPHERE};

/* `given` may be NULL in these two. The second also checks the filter's ids, and points the query at the world. */
bool crm_read_filter(crm_call *call, const char *field, const carom_query_filter *given, carom_query_filter *filter);
bool crm_open_query(crm_call *call, const carom_world *world, const char *field, const carom_query_filter *given,
                    crm_query *query);

bool crm_check_hits(crm_call *call, const char *field, const crm_hit_list *hits);
bool crm_check_rays(crm_call *call, const carom_ray *rays, size_t ray_size, size_t count);
/* Fills in the shape and the pose, and checks the rest. */
bool crm_read_probe(crm_call *call, const carom_probe *given, crm_probe *probe);

#endif
