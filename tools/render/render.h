/* A small software renderer, with one sun and its shadows. The pictures, the viewer and the demos all draw with it. */
#ifndef CAROM_RENDER_RENDER_H
#define CAROM_RENDER_RENDER_H

#include "render/raster.h"

typedef struct renderer {
    int width, height;
    int supersampling; /* samples along each side of a pixel */
    uint32_t *pixels;  /* the picture, in rows from the top */
    bool has_grid;     /* on the ground; set it after renderer_init */
    bool has_sky;      /* in place of the dark background; likewise */
    canvas view, shadows;
} renderer;

/* False if memory ran out. Freeing is safe either way. */
bool renderer_init(renderer *r, int width, int height, int supersampling);
void renderer_free(renderer *r);

void render(renderer *r, camera c, const draw_list *scenery, const draw_list *moving);

#endif
