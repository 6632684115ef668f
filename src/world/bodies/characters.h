/* The lifetime of characters: see body/characters.h. */
#ifndef CAROM_WORLD_BODIES_CHARACTERS_H
#define CAROM_WORLD_BODIES_CHARACTERS_H

#include "world/world.h"

/* Makes sure that so many bodies can be created for movers, and so many more can become characters. */
bool crm_reserve_characters(carom_world *world, uint32_t created, uint32_t adopted);
/* Makes an enabled kinematic body a character. `flags` may be CRM_BODY_OF_MOVER. */
void crm_adopt_character(carom_world *world, uint32_t row, uint32_t flags);
/* Makes it a kinematic body of the user's. */
void crm_release_character(carom_world *world, uint32_t row);
/* For when it takes its weight off ground that may have fallen asleep under it. */
void crm_wake_ground_of_character(carom_world *world, uint32_t row);
/* Sets what it collides with. */
void crm_filter_character(carom_world *world, uint32_t row, const crm_character_filter *filter, bool is_jostled);

/* At the start of a step. It ends the characters that have not moved. */
void crm_begin_characters(carom_world *world, float dt);

#endif
