/* Meshes that are drawn in place of a scene's colliders. */
#ifndef CAROM_SCENES_VISUAL_H
#define CAROM_SCENES_VISUAL_H

#include <carom/carom.h>

typedef struct visual {
    carom_shape *shape;         /* retained, and in no world */
    uint32_t colour;            /* 0xRRGGBB */
    carom_body_id body;         /* the moving body in whose frame it is; none for scenery */
    carom_pos position;         /* of scenery, which has the world's axes */
    carom_collider_id collider; /* that it stands for, if any, so that it can be cut away when that is in the way */
} visual;

/* Zeroed, it is empty. */
typedef struct visual_list {
    visual *items;
    size_t count, capacity;
} visual_list;

#endif
