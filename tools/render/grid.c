/* The grid is projected from above, pixel by pixel, so it lies on hills and steps as well as on a floor. */
#include "render/grid.h"

#include "core/math.h"
#include "render/colours.h"

#define MIN_CELLS_TO_TARGET 8 /* the camera's distance is from this many cells to ten times as many */
#define LINE_DARKNESS 0.22f
#define FADE_WIDTH 0.25f /* cells; lines fade out as they widen to this, before they can alias */

/* How much of a pixel the nearest line covers. The coordinate and the line's width are in cells. */
static float line_cover(float coordinate, float width)
{
    if (!(width < FADE_WIDTH && fabsf(coordinate) < 1e6f)) return 0;
    const float fraction = fabsf(coordinate - (float)(int)coordinate), gap = min_float(fraction, 1 - fraction);
    return gap < width ? (1 - gap / width) * (1 - width / FADE_WIDTH) : 0;
}

void grid_draw(const canvas *view, float camera_distance, float line_width)
{
    const lens *const l = &view->lens;
    const double spacing = pow(10, floor(log10((double)camera_distance / MIN_CELLS_TO_TARGET)));
    const float eye_x = (float)fmod(l->eye.x / spacing, 1), eye_z = (float)fmod(l->eye.z / spacing, 1);
    const carom_quat to_world = quat_inverse(l->to_view);
    const carom_vec3 right = quat_rotate(to_world, (carom_vec3){1 / l->focal_length, 0, 0});
    const carom_vec3 down = quat_rotate(to_world, (carom_vec3){0, 1 / l->focal_length, 0});
    for (int row = 0, at = 0; row < l->height; row++) {
        /* The camera never rolls, so a row's rays all have one slope. */
        const carom_vec3 first = lens_ray(l, 0.5f, (float)row + 0.5f, 1);
        const float foreshortening = down.y / first.y;
        for (int column = 0; column < l->width; column++, at++) {
            if (view->inverse_depth[at] == 0 || !view->lights[at].is_ground) continue;
            const float depth = 1 / (view->inverse_depth[at] * (float)spacing), reach = depth * line_width;
            const carom_vec3 ray = vec3_add(first, vec3_scale(right, (float)column));
            /* The width is the pixel's footprint on level ground. */
            const float cover = max_float(
                line_cover(eye_x + depth * ray.x, reach * (fabsf(right.x) + fabsf(down.x - foreshortening * ray.x))),
                line_cover(eye_z + depth * ray.z, reach * (fabsf(right.z) + fabsf(down.z - foreshortening * ray.z))));
            if (cover > 0)
                view->colours[at] = lit_colour(view->colours[at], (uint32_t)(FULL_LIGHT * (1 - LINE_DARKNESS * cover)));
        }
    }
}
