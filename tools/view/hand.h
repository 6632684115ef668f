/* The mouse drags a body, or else moves the camera. */
#ifndef CAROM_VIEW_HAND_H
#define CAROM_VIEW_HAND_H

#include "scenes/scene.h"
#include "window/window.h"

typedef struct hand {
    carom_joint_id joint; /* between the world and the body that is held; none if none is */
    carom_pos target;     /* the point that the body is pulled to */
} hand;

void hand_update(hand *h, scene *s, window *w);
/* The body under the pointer, unless it is static. */
carom_body_id hand_pointed_body(const scene *s, const window *w);

#endif
