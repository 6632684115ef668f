/* Each pixel's ray is intersected with the surface. What lies beyond is tinted, the more the deeper it is. */
#include "render/water.h"

#include "core/math.h"
#include "render/colours.h"

#define MIN_OPACITY 0.35f /* so that a waterline shows */
#define MAX_OPACITY 0.8f  /* so that what has sunk does too */
#define MURKY_DEPTH 2.5f  /* m, at which it reaches that */

static uint32_t tinted(uint32_t colour, float opacity)
{
    const uint32_t water = (uint32_t)(256 * opacity), rest = 256 - water;
    return (((colour & 0xFF00FF) * rest + (COLOUR_FLUID & 0xFF00FFu) * water) >> 8 & 0xFF00FF) |
           (((colour & 0x00FF00) * rest + (COLOUR_FLUID & 0x00FF00u) * water) >> 8 & 0x00FF00);
}

void water_draw(const canvas *view, const carom_fluid_def *water)
{
    /* Rays are in the fluid's frame, where the surface is y = 0. */
    const lens *const l = &view->lens;
    const carom_quat to_water = quat_inverse(water->rotation);
    const carom_vec3 eye = quat_rotate(to_water, pos_sub(l->eye, water->position));
    const carom_vec3 right =
        quat_rotate(quat_mul(to_water, quat_inverse(l->to_view)), (carom_vec3){1 / l->focal_length, 0, 0});
    for (int row = 0, at = 0; row < l->height; row++) {
        const carom_vec3 first = quat_rotate(to_water, lens_ray(l, 0.5f, (float)row + 0.5f, 1));
        for (int column = 0; column < l->width; column++, at++) {
            const carom_vec3 ray = vec3_add(first, vec3_scale(right, (float)column));
            const float inverse_depth = view->inverse_depth[at];
            if (!(eye.y * ray.y < 0 && fabsf(ray.y) > fabsf(eye.y) * inverse_depth)) continue;
            const carom_vec3 met = vec3_sub(eye, vec3_scale(ray, eye.y / ray.y));
            if (fabsf(met.x) > water->half_width_x || fabsf(met.z) > water->half_width_z) continue;
            const float murk = inverse_depth > 0 ? fabsf(eye.y + ray.y / inverse_depth) / MURKY_DEPTH : 1;
            view->colours[at] =
                tinted(view->colours[at], MIN_OPACITY + (MAX_OPACITY - MIN_OPACITY) * min_float(murk, 1));
        }
    }
}
