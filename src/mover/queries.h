/* A mover's shape casts, ray casts and overlap tests. */
#ifndef CAROM_MOVER_QUERIES_H
#define CAROM_MOVER_QUERIES_H

#include "mover/context.h"

/* A mover stands on an edge only if the contact normal's vertical component is at least this. The edge is then at
 * least 0.1 of the radius below the centre of the lower cap, and 0.5% of the radius inside its outline. */
#define CRM_MIN_EDGE_NORMAL_HEIGHT 0.1f

/* Sets up `query`, so that it sees what is solid to the mover. */
void crm_mover_open_queries(crm_move *move);
/* Whether a collider can bear the mover, which otherwise pushes it aside. */
bool crm_mover_can_stand_on(const crm_move *move, uint32_t collider);

/* Casts the capsule, and returns whether it hit. */
bool crm_mover_cast(const crm_move *move, const crm_query *query, carom_pos from, carom_vec3 displacement,
                    carom_hit *hit);
/* The same, with the capsule grown by its skin. */
bool crm_mover_cast_with_skin(const crm_move *move, carom_pos from, carom_vec3 displacement, carom_hit *hit);
/* Casts the capsule, and moves *at along `displacement` to a skin short of the first hit. Returns the fraction of the
 * displacement that remains. */
float crm_mover_advance(crm_move *move, carom_pos *at, carom_vec3 displacement, carom_hit *hit);
/* Finds the deepest penetration of anything that the mover must leave by itself. The hit's normal points out of it. */
bool crm_mover_find_penetration(crm_move *move, carom_hit *hit);
/* Whether the mover can stand at a hit. For an edge, the hit is replaced by the ledge behind it. */
bool crm_mover_find_footing(crm_move *move, carom_hit *hit);

/* Lists a hit among the plan's contacts, unless it is there already. */
void crm_mover_add_contact(const crm_move *move, const carom_hit *hit, carom_vec3 stride, carom_vec3 flight);

#endif
