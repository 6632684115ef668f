/* What a wheel's hit means: its point, its material, and whether the user's callbacks allow it. */
#ifndef CAROM_WORLD_VEHICLES_HITS_H
#define CAROM_WORLD_VEHICLES_HITS_H

#include "query/wheel_cast.h"

/* The point that touches ground of this normal, from the wheel's centre. */
carom_vec3 crm_wheel_contact(const crm_wheel_cast *cast, carom_vec3 normal);
const crm_material *crm_material_hit(const crm_colliders *colliders, const crm_wheel_hit *hit);

/* A cast's `accept`, whose context is the world. It asks the pair filter and the contact editor, as for the chassis's
 * first solid collider, and sets the hit's friction. */
bool crm_user_accepts_ground(const crm_wheel_cast *cast, crm_wheel_hit *hit);

#endif
