/* A character is the body of a mover. The mover plans its velocity for each step, and the step treats it as a dynamic
 * body that cannot be turned. Whatever then takes it off that plan is read back by the next move. To the user it is
 * kinematic. It has these flags:
 *
 *   CRM_BODY_CHARACTER    It has a crm_character.
 *   CRM_BODY_OF_MOVER     The mover made it, so it is destroyed by a step that no move came before.
 *   CRM_BODY_HAS_MOVED    Since the last step.
 *   CRM_BODY_IS_JOSTLED   A dynamic body is near. Only then does it collide with static ones, which must hold it if it
 *                         is pressed against them. Otherwise its plan keeps it clear of them, and costs no contacts. */
#ifndef CAROM_BODY_CHARACTERS_H
#define CAROM_BODY_CHARACTERS_H

#include "core/memory.h"

enum { CRM_MAX_IGNORED_BODIES = 4 };

/* What the mover's filter leaves out, as far as categories do not tell. */
typedef struct crm_character_filter {
    uint32_t motions;                         /* CAROM_QUERY_ flags */
    uint32_t ignored[CRM_MAX_IGNORED_BODIES]; /* slots of bodies nearby; 0 for none */
} crm_character_filter;

typedef struct crm_character {
    uint32_t body; /* its slot */
    crm_character_filter filter;
    carom_vec3 velocity, displacement; /* as planned; the second is set by the step */
    carom_vec3 knockback;              /* horizontal velocity that blows have left it with */
    carom_vec3 stride;                 /* the horizontal velocity that the user last asked for */
    carom_vec3 lift;                   /* how far edits of the ground have raised it since its last move */
    float load, ground_speed;          /* the weight that it last put on its ground, kg, and how fast that then rose */
} crm_character;

typedef CRM_ARRAY(crm_character) crm_characters;

#endif
