#include "body/wide_collider.h"

void WIDE_NAME(crm_place_colliders)(const crm_bodies *bodies, const crm_colliders *colliders, const wide_index *index,
                                    const wide_index *rows, wide_placement *placement)
{
    *placement = wide_rotate_placement(wide_read_placement(colliders, *index),
                                       wide_read(WIDE_AT(bodies->rotation, rows->of), 0));
}
