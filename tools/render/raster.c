/* The rasteriser, with a depth buffer of 1 / z. */
#include "render/raster.h"

#include "core/math.h"
#include "render/colours.h"

/* A shadow map holds each surface this many of its pixels deeper than it is, so that none shadows itself. */
#define SHADOW_BIAS 1.5
/* Of two faces in one plane the first is kept, which prevents z-fighting. */
#define CLEARLY_NEARER 1.00001
#define MIN_GROUND_COSINE 0.7f /* a steeper face is a wall */

static double lower_of(double a, double b) { return a < b ? a : b; }
static double higher_of(double a, double b) { return a > b ? a : b; }

typedef struct span {
    int first, end;
} span;

/* The pixels whose centres lie between two offsets from the middle of a row or column. */
static span span_between(double low, double high, int size)
{
    const double middle = size / 2.0 + 0.5;
    return (span){(int)lower_of(higher_of(low + middle, 0), size), (int)lower_of(higher_of(high + middle, 0), size)};
}

static double offset_of(int pixel, int size) { return pixel + 0.5 - size / 2.0; }

static float sky_light(const canvas *c, carom_vec3 normal)
{
    return (float)FULL_LIGHT * (0.44f + 0.1f * vec3_dot(normal, c->up) - 0.1f * normal.z);
}

static float sun_light(const canvas *c, carom_vec3 normal)
{
    return (float)FULL_LIGHT * 0.48f * max_float(vec3_dot(normal, c->to_sun), 0);
}

/* A value that is linear across the picture. */
typedef struct ramp {
    double per_x, per_y, at_middle;
} ramp;

static double ramp_at(ramp r, double x, double y) { return r.per_x * x + r.per_y * y + r.at_middle; }

static ramp blend(const ramp weights[3], double a, double b, double c)
{
    return (ramp){a * weights[0].per_x + b * weights[1].per_x + c * weights[2].per_x,
                  a * weights[0].per_y + b * weights[1].per_y + c * weights[2].per_y,
                  a * weights[0].at_middle + b * weights[1].at_middle + c * weights[2].at_middle};
}

/* (a x b) . ray, for the ray (x, y, focal_length). */
static ramp edge_ramp(carom_vec3 a, carom_vec3 b, double focal_length)
{
    return (ramp){(double)a.y * b.z - (double)a.z * b.y, (double)a.z * b.x - (double)a.x * b.z,
                  ((double)a.x * b.y - (double)a.y * b.x) * focal_length};
}

static span rows_of(const canvas *c, const carom_vec3 corners[3])
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < 3; i++) {
        if (corners[i].z <= 0) return (span){0, c->lens.height};
        const double y = (double)c->lens.focal_length * corners[i].y / corners[i].z;
        low = lower_of(low, y);
        high = higher_of(high, y);
    }
    return span_between(low, high, c->lens.height);
}

/* Where none of the three is negative. */
static span columns_of(const ramp weights[3], double y, int width)
{
    double low = -INFINITY, high = INFINITY;
    for (size_t i = 0; i < 3; i++) {
        const double middle = ramp_at(weights[i], 0, y), slope = weights[i].per_x;
        if (slope > 0) low = higher_of(low, -middle / slope);
        if (slope < 0) high = lower_of(high, -middle / slope);
        if (slope == 0 && middle < 0) return (span){0, 0};
    }
    return span_between(low, high, width);
}

/* A pixel's ray is a weighted sum of the corners. It meets the triangle if no weight is negative, and the weights add
 * up to the inverse depth. This needs no clipping, even behind the eye (Olano and Greer's homogeneous method). */
void raster_triangle(const canvas *c, const carom_vec3 corners[3], const carom_vec3 normals[3], uint32_t colour)
{
    const span rows = rows_of(c, corners);
    if (rows.first >= rows.end || (corners[0].z <= 0 && corners[1].z <= 0 && corners[2].z <= 0)) return;
    const double focal_length = c->lens.focal_length;
    ramp weights[3];
    for (size_t i = 0; i < 3; i++) weights[i] = edge_ramp(corners[(i + 1) % 3], corners[(i + 2) % 3], focal_length);
    const double volume = (weights[0].per_x * corners[0].x + weights[0].per_y * corners[0].y) * focal_length +
                          weights[0].at_middle * corners[0].z;
    if (volume == 0) return;
    for (size_t i = 0; i < 3; i++)
        weights[i] = (ramp){weights[i].per_x / volume, weights[i].per_y / volume, weights[i].at_middle / volume};

    ramp inverse_depth = blend(weights, 1, 1, 1), sky = {0}, sun = {0};
    if (c->colours) {
        sky = blend(weights, sky_light(c, normals[0]), sky_light(c, normals[1]), sky_light(c, normals[2]));
        sun = blend(weights, sun_light(c, normals[0]), sun_light(c, normals[1]), sun_light(c, normals[2]));
    } else {
        inverse_depth.at_middle -= SHADOW_BIAS * (fabs(inverse_depth.per_x) + fabs(inverse_depth.per_y));
    }

    const bool is_ground = c->colours && c->draws_scenery && vec3_dot(normals[0], c->up) > MIN_GROUND_COSINE;
    for (int row = rows.first; row < rows.end; row++) {
        const double y = offset_of(row, c->lens.height);
        const span columns = columns_of(weights, y, c->lens.width);
        double x = offset_of(columns.first, c->lens.width) - 1;
        const size_t start = (size_t)row * (size_t)c->lens.width;
        for (size_t at = start + (size_t)columns.first; at < start + (size_t)columns.end; at++) {
            x++;
            const double here = ramp_at(inverse_depth, x, y);
            if (!(here > CLEARLY_NEARER * c->inverse_depth[at])) continue;
            c->inverse_depth[at] = (float)here;
            if (!c->colours) continue;
            const double depth = 1 / here;
            c->colours[at] = colour;
            c->lights[at] = (pixel_light){(uint8_t)(int)(ramp_at(sky, x, y) * depth + 0.25),
                                          (uint8_t)(int)(ramp_at(sun, x, y) * depth + 0.25), is_ground};
        }
    }
}

/* Between the two tangents from the eye to a circle that lies ahead. */
static span span_of_circle(double side, double depth, double radius, double focal_length, int size)
{
    if (depth <= radius) return (span){0, size};
    const double clear = depth * depth - radius * radius, reach = radius * sqrt(side * side + clear);
    return span_between(focal_length * (side * depth - reach) / clear, focal_length * (side * depth + reach) / clear,
                        size);
}

static float specular(carom_vec3 normal, carom_vec3 half_way)
{
    float intensity = max_float(vec3_dot(normal, half_way), 0);
    for (int squarings = 0; squarings < 6; squarings++) intensity *= intensity;
    return (float)FULL_LIGHT * 0.55f * intensity;
}

/* Each pixel's ray is intersected with the exact sphere, which is both quicker and rounder than triangles. */
void raster_sphere(const canvas *c, carom_vec3 centre, float radius, carom_vec3 axis, look paint)
{
    const double f = c->lens.focal_length;
    const span columns = span_of_circle(centre.x, centre.z, radius, f, c->lens.width),
               rows = span_of_circle(centre.y, centre.z, radius, f, c->lens.height);
    const double outside = (double)centre.x * centre.x + (double)centre.y * centre.y + (double)centre.z * centre.z -
                           (double)radius * radius;
    const carom_vec3 between = vec3_add(c->to_sun, (carom_vec3){0, 0, -1});
    const carom_vec3 half_way = vec3_scale(between, 1 / vec3_length(between));
    for (int row = rows.first; row < rows.end && outside > 0; row++) {
        const double y = offset_of(row, c->lens.height);
        for (int column = columns.first; column < columns.end; column++) {
            const double x = offset_of(column, c->lens.width), along = x * centre.x + y * centre.y + f * centre.z;
            const double discriminant = along * along - (x * x + y * y + f * f) * outside;
            if (discriminant < 0) continue;
            /* The disc through its middle casts the same shadow, and none on its lit side. */
            const double here = c->colours ? (along + sqrt(discriminant)) / (outside * f) : 1 / centre.z;
            const size_t at = (size_t)row * (size_t)c->lens.width + (size_t)column;
            if (!(here > c->inverse_depth[at])) continue;
            c->inverse_depth[at] = (float)here;
            if (!c->colours) continue;
            const double t = 1 / (here * f);
            const carom_vec3 arm = {(float)(t * x - centre.x), (float)(t * y - centre.y), (float)(t * f - centre.z)};
            const carom_vec3 normal = vec3_scale(arm, 1 / radius);
            c->colours[at] = fabsf(vec3_dot(normal, axis)) > 1 - paint.cap_height ? paint.cap_colour : paint.colour;
            c->lights[at] = (pixel_light){(uint8_t)sky_light(c, normal),
                                          (uint8_t)(sun_light(c, normal) + specular(normal, half_way)), false};
        }
    }
}

/* Cuts off the part of a line that is outside the picture. Returns whether any is left. */
static bool clip_line(const lens *l, carom_vec3 *from, carom_vec3 *to)
{
    const float x = (float)l->width / 2, y = (float)l->height / 2, f = l->focal_length;
    const carom_vec3 sides[] = {{f, 0, x}, {-f, 0, x}, {0, f, y}, {0, -f, y}};
    for (size_t i = 0; i < 4; i++) {
        const float a = vec3_dot(*from, sides[i]), b = vec3_dot(*to, sides[i]);
        if (a < 0 && b < 0) return false;
        if (a < 0) *from = vec3_add(*to, vec3_scale(vec3_sub(*from, *to), b / (b - a)));
        if (b < 0) *to = vec3_add(*from, vec3_scale(vec3_sub(*to, *from), a / (a - b)));
    }
    return from->z > 0 && to->z > 0;
}

/* Its offset from the picture's middle, and its inverse depth. */
static carom_vec3 project(const lens *l, carom_vec3 point)
{
    return vec3_scale((carom_vec3){l->focal_length * point.x, l->focal_length * point.y, 1}, 1 / point.z);
}

void raster_line(const canvas *c, carom_vec3 from, carom_vec3 to, uint32_t colour, int width, bool may_hide)
{
    const lens *const l = &c->lens;
    if (!clip_line(l, &from, &to)) return;
    const carom_vec3 start = project(l, from), run = vec3_sub(project(l, to), start);
    const int steps = 1 + (int)lower_of(higher_of(fabsf(run.x), fabsf(run.y)), l->width + l->height);
    const float depth_bias = 1 + 3 * (float)width / l->focal_length; /* so that a line on a surface shows */
    for (int step = 0; step <= steps; step++) {
        const carom_vec3 p = vec3_add(start, vec3_scale(run, (float)step / (float)steps));
        const span columns = span_between(p.x - width / 2.0, p.x + width / 2.0, l->width),
                   rows = span_between(p.y - width / 2.0, p.y + width / 2.0, l->height);
        for (int row = rows.first; row < rows.end; row++) {
            for (int column = columns.first; column < columns.end; column++) {
                const size_t at = (size_t)row * (size_t)l->width + (size_t)column;
                if (!may_hide || p.z * depth_bias > c->inverse_depth[at]) c->colours[at] = colour;
            }
        }
    }
}
