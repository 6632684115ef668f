/* The world transform of a collider, as a query sees it. */
#include "query/frame.h"

frame crm_frame_of(const crm_query *query, uint32_t collider)
{
    const crm_bodies *const bodies = query->bodies;
    const uint32_t row = crm_body_row(bodies, query->colliders->body[collider]);
    const carom_pos arm = exact_sub(widened(query->colliders->source[collider].position), widened(bodies->centre[row]));
    const carom_pose body = query->lookahead > 0 ? crm_predicted_pose(bodies, row, query->lookahead)
                                                 : (carom_pose){bodies->position[row].at, bodies->rotation[row]};
    return (frame){exact_add_scaled(body.position, exact_rotate(body.rotation, arm), 1),
                   quat_mul(body.rotation, query->colliders->placement[collider].rotation)};
}
