/* Collide and slide: moving as far as obstacles allow. */
#ifndef CAROM_MOVER_SLIDE_H
#define CAROM_MOVER_SLIDE_H

#include "mover/context.h"

enum { CRM_MOVER_MAX_HITS = 6 }; /* per slide, which then abandons the rest of its displacement */
#define CRM_SAME_PLANE_COSINE 0.9999f

/* Where a slide ended, and what it hit. */
typedef struct crm_slide {
    carom_pos end;
    uint32_t count;
    carom_hit hits[CRM_MOVER_MAX_HITS];
    carom_vec3 normals[CRM_MOVER_MAX_HITS]; /* of the collision planes, one per hit */
} crm_slide;

/* Where a downward slide ended. */
typedef struct crm_descent {
    carom_pos end;
    carom_footing footing;
    carom_hit ground; /* unless it is airborne */
} crm_descent;

/* The vector nearest to `wanted` that points into none of the slide's planes. */
carom_vec3 crm_slide_clip(const crm_slide *slide, carom_vec3 wanted);
crm_slide crm_slide_freely(crm_move *move, carom_pos from, carom_vec3 displacement);
/* Makes a horizontal displacement, rising and falling with walkable ground, whose normal is `floor` at first. Any other
 * surface acts as a wall. */
crm_slide crm_slide_horizontally(crm_move *move, carom_pos from, carom_vec3 displacement, carom_vec3 floor);
crm_descent crm_slide_down(crm_move *move, carom_pos from, float drop);

#endif
