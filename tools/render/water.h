/* Draws a fluid's surface over a lit picture. */
#ifndef CAROM_RENDER_WATER_H
#define CAROM_RENDER_WATER_H

#include "render/raster.h"

void water_draw(const canvas *view, const carom_fluid_def *water);

#endif
