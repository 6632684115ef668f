/* A camera that follows a body. It keeps its direction, so that a tumbling body does not spin the picture. */
#ifndef CAROM_RENDER_FOLLOW_H
#define CAROM_RENDER_FOLLOW_H

#include "render/camera.h"

/* These leave their result as it was, and return false, if the world gives no bounds for the body. */

/* The point to look at. */
bool follow_target(const carom_world *world, carom_body_id body, carom_pos *target);
/* Shows the body and its surroundings. */
bool follow_camera(const carom_world *world, carom_body_id body, camera *c);

#endif
