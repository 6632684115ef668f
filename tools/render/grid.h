/* A grid on the ground, which shows scale and motion. */
#ifndef CAROM_RENDER_GRID_H
#define CAROM_RENDER_GRID_H

#include "render/raster.h"

/* Darkens the ground's lit pixels where x or z is a multiple of the spacing, which is a power of ten that suits the
 * camera's distance. The lines' width is in pixels. */
void grid_draw(const canvas *view, float camera_distance, float line_width);

#endif
