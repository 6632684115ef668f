/* Rasterises triangles, spheres and lines that are given in view space. */
#ifndef CAROM_RENDER_RASTER_H
#define CAROM_RENDER_RASTER_H

#include "render/camera.h"
#include "render/draw_list.h"

/* The light on a pixel, in the steps of colours.h. A shadow takes away the sun's part. */
typedef struct pixel_light {
    uint8_t sky, sun;
    bool is_ground; /* it shows scenery that faces up */
} pixel_light;

/* A frame buffer. Its arrays run in rows from the top. One without colours and lights is a shadow map. */
typedef struct canvas {
    lens lens;
    float *inverse_depth; /* 1 / depth, which is linear across a triangle; 0 where there is nothing */
    uint32_t *colours;
    pixel_light *lights;
    carom_vec3 up, to_sun; /* in the view */
    bool draws_scenery;    /* what is being drawn is static */
} canvas;

void raster_triangle(const canvas *c, const carom_vec3 corners[3], const carom_vec3 normals[3], uint32_t colour);
void raster_sphere(const canvas *c, carom_vec3 centre, float radius, carom_vec3 axis, look paint);

/* It writes finished colours, so it comes after the lighting. The width is in pixels. */
void raster_line(const canvas *c, carom_vec3 from, carom_vec3 to, uint32_t colour, int width, bool may_hide);

#endif
