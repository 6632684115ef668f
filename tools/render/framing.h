/* Choosing a camera that shows the action, and the walls that must not hide it. */
#ifndef CAROM_RENDER_FRAMING_H
#define CAROM_RENDER_FRAMING_H

#include "render/camera.h"
#include "render/still.h"

/* Stills of a world's static bodies, and of its other bodies and joints at one or more moments. */
typedef struct footage {
    const carom_world *world;
    still *scenery;
    const still *moments;
    size_t moment_count;
} footage;

/* The height below which a body has fallen off the scene. Ask before the first step. */
double framing_abyss(footage start);
/* It leaves out the fallen, and a few strays. The aspect is the picture's width over its height. */
camera framing_camera(footage f, double abyss, float aspect);

enum { MOST_WALLS = 16 };

/* The static colliders that were last found to be in the way. Zeroed, it is empty. */
typedef struct wall_list {
    carom_collider_id colliders[MOST_WALLS];
    size_t count;
} wall_list;

/* Makes scenery see-through where it hides much of the action. The list keeps a wall from flickering. */
void framing_open_walls(footage f, camera c, wall_list *walls);

#endif
