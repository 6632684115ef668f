/* Draws a frame: shadow map, depth and colour, lighting, water, lines, and downsampling. */
#include "render/render.h"

#include "core/math.h"
#include "render/colours.h"
#include "render/grid.h"
#include "render/water.h"

#include <stdlib.h>
#include <string.h>

/* The sun stands behind the camera's right shoulder. Lengths are in camera distances. */
#define SUN_YAW 0.7f
#define SUN_PITCH 0.9f
#define SUN_DISTANCE 20.0f
#define SHADOW_RANGE 0.65f /* from the target; nothing further off has a shadow */
#define PLANE_HALF_WIDTH 100.0f
#define MARK_PIXELS 10.0f

static size_t area_of(const canvas *c) { return (size_t)c->lens.width * (size_t)c->lens.height; }

bool renderer_init(renderer *r, int width, int height, int supersampling)
{
    const int shadow_size = (width > height ? width : height) * supersampling;
    *r = (renderer){.width = width,
                    .height = height,
                    .supersampling = supersampling,
                    .view.lens = {.width = width * supersampling, .height = height * supersampling},
                    .shadows.lens = {.width = shadow_size, .height = shadow_size}};
    r->view.inverse_depth = calloc(area_of(&r->view), sizeof *r->view.inverse_depth);
    r->view.lights = calloc(area_of(&r->view), sizeof *r->view.lights);
    r->shadows.inverse_depth = calloc(area_of(&r->shadows), sizeof *r->shadows.inverse_depth);
    r->pixels = r->view.colours = calloc(area_of(&r->view), sizeof *r->view.colours);
    return r->view.inverse_depth && r->view.lights && r->shadows.inverse_depth && r->pixels;
}

void renderer_free(renderer *r)
{
    free(r->view.inverse_depth);
    free(r->view.lights);
    free(r->shadows.inverse_depth);
    free(r->pixels);
    *r = (renderer){0};
}

/* A rotation as a matrix, and a translation. */
typedef struct placement {
    carom_vec3 x, y, z, origin;
} placement;

static placement placement_in(const lens *l, carom_pos position, carom_quat rotation)
{
    const carom_quat q = quat_mul(l->to_view, rotation);
    return (placement){quat_rotate(q, (carom_vec3){1, 0, 0}), quat_rotate(q, (carom_vec3){0, 1, 0}),
                       quat_rotate(q, (carom_vec3){0, 0, 1}), lens_view(l, position)};
}

static inline carom_vec3 rotate_vector(const placement *p, carom_vec3 v)
{
    return vec3_add(vec3_add(vec3_scale(p->x, v.x), vec3_scale(p->y, v.y)), vec3_scale(p->z, v.z));
}

static inline carom_vec3 transform_point(const placement *p, carom_vec3 v)
{
    return vec3_add(p->origin, rotate_vector(p, v));
}

static bool is_in_frustum(const lens *l, carom_vec3 centre, float radius)
{
    const float across = (float)l->width / 2 / l->focal_length, down = (float)l->height / 2 / l->focal_length;
    return fabsf(centre.x) - centre.z * across < radius * (1 + across) &&
           fabsf(centre.y) - centre.z * down < radius * (1 + down);
}

/* A mesh has two sides. */
static void draw_surface(const canvas *c, const instance *f, const placement *p, const carom_tessellation *surface,
                         float target_depth)
{
    for (size_t triangle = 0; triangle < surface->triangle_count; triangle++) {
        const uint32_t *const indices = surface->indices + 3 * triangle;
        carom_vec3 corners[3], normals[3];
        for (size_t i = 0; i < 3; i++) corners[i] = transform_point(p, surface->positions[indices[i]]);
        const carom_vec3 front = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
        const float away = vec3_dot(front, corners[0]);
        if (away >= 0 && f->model->kind != CAROM_SHAPE_MESH) continue;
        if (f->look.style == LOOK_CUTAWAY && away * (front.z * target_depth - away) > 0) continue;
        for (size_t i = 0; i < 3 && c->colours; i++)
            normals[i] = vec3_scale(rotate_vector(p, surface->normals[indices[i]]), away < 0 ? 1 : -1);
        raster_triangle(c, corners, normals, f->look.colour);
    }
}

/* A plane has no edge, so a wide square of it is kept under the target. */
static void draw_plane(const canvas *c, const instance *f, placement p, float target_depth)
{
    const carom_vec3 target = {0, 0, target_depth};
    p.origin = vec3_add(target, vec3_scale(p.y, vec3_dot(vec3_sub(p.origin, target), p.y)));
    p.x = vec3_scale(p.x, PLANE_HALF_WIDTH * target_depth);
    p.z = vec3_scale(p.z, PLANE_HALF_WIDTH * target_depth);
    draw_surface(c, f, &p, model_surface(f->model, 0), target_depth);
}

static void draw_instances(const canvas *c, const draw_list *s, float target_depth)
{
    for (const instance *f = s->instances; f && f < s->instances + s->instance_count; f++) {
        const model *const m = f->model;
        const bool casts_shadow = f->look.style == LOOK_SOLID && m->kind != CAROM_SHAPE_PLANE;
        if (c->colours ? f->look.style == LOOK_OUTLINE : !casts_shadow) continue;
        const placement p = placement_in(&c->lens, f->position, f->rotation);
        const carom_vec3 centre = transform_point(&p, m->centre);
        if (m->kind == CAROM_SHAPE_PLANE)
            draw_plane(c, f, p, target_depth);
        else if (!is_in_frustum(&c->lens, centre, m->radius))
            continue;
        else if (m->kind == CAROM_SHAPE_SPHERE)
            raster_sphere(c, centre, m->radius, p.y, f->look);
        else
            draw_surface(c, f, &p, model_surface(m, m->half_extents.x * c->lens.focal_length / fabsf(centre.z)),
                         target_depth);
    }
}

/* The fraction of sunlight that reaches a point of the shadow map, filtered over the four pixels around it. */
static inline float sunlit_fraction(const canvas *shadows, float x, float y, float inverse_depth)
{
    const int size = shadows->lens.width;
    if (!(x >= 0 && y >= 0 && x < (float)(size - 1) && y < (float)(size - 1))) return 1;
    const float *const above = shadows->inverse_depth + (int)y * size + (int)x, *const below = above + size;
    const int a = inverse_depth > above[0], b = inverse_depth > above[1], c = inverse_depth > below[0],
              d = inverse_depth > below[1];
    if (a == b && b == c && c == d) return (float)a;
    const float right = x - (float)(int)x, down = y - (float)(int)y;
    return ((float)a + (float)(b - a) * right) * (1 - down) + ((float)c + (float)(d - c) * right) * down;
}

static void apply_light(const canvas *view, const canvas *shadows, uint32_t background)
{
    const lens *const l = &view->lens, *const sun = &shadows->lens;
    const placement to_sun = placement_in(sun, l->eye, quat_inverse(l->to_view));
    const carom_vec3 per_column = vec3_scale(to_sun.x, 1 / l->focal_length);
    const float middle = (float)sun->width / 2 - 0.5f, depth_bias = 1 + 1 / sun->focal_length;
    for (int row = 0, at = 0; row < l->height; row++) {
        const carom_vec3 first = quat_rotate(sun->to_view, lens_ray(l, 0.5f, (float)row + 0.5f, 1));
        for (int column = 0; column < l->width; column++, at++) {
            const float inverse_depth = view->inverse_depth[at];
            if (inverse_depth == 0) {
                view->colours[at] = background;
                continue;
            }
            /* The pixel's position in the sun's view space, times its inverse depth. */
            const carom_vec3 p = vec3_add(vec3_add(first, vec3_scale(per_column, (float)column)),
                                          vec3_scale(to_sun.origin, inverse_depth));
            const float over_z = 1 / p.z, scale = sun->focal_length * over_z;
            const float sunlit = sunlit_fraction(shadows, middle + p.x * scale, middle + p.y * scale,
                                                 inverse_depth * over_z * depth_bias);
            const pixel_light light = view->lights[at];
            view->colours[at] = lit_colour(view->colours[at], light.sky + (uint32_t)(sunlit * (float)light.sun));
        }
    }
}

static void draw_box_edges(const renderer *r, const placement *p, carom_vec3 low, carom_vec3 high, uint32_t colour)
{
    carom_vec3 corners[8];
    for (size_t i = 0; i < 8; i++)
        corners[i] =
            transform_point(p, (carom_vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z});
    for (size_t i = 0; i < 8; i++)
        for (size_t axis = 1; axis < 8; axis *= 2)
            if (!(i & axis)) raster_line(&r->view, corners[i], corners[i | axis], colour, r->supersampling, true);
}

static void draw_stroke(const renderer *r, const stroke *s)
{
    const lens *const l = &r->view.lens;
    const carom_vec3 from = lens_view(l, s->from), run = pos_sub(s->to, s->from);
    if (s->kind == STROKE_LINE || s->kind == STROKE_THICK_LINE) {
        const int width = s->kind == STROKE_LINE ? 1 : 4;
        raster_line(&r->view, from, lens_view(l, s->to), s->colour, width * r->supersampling, true);
    } else if (s->kind == STROKE_BOX) {
        const placement p = placement_in(l, s->from, QUAT_IDENTITY);
        draw_box_edges(r, &p, vec3_splat(0), run, s->colour);
    } else {
        const float length = MARK_PIXELS * (float)r->supersampling * from.z / l->focal_length;
        const carom_vec3 tip = vec3_add(from, vec3_scale(quat_rotate(l->to_view, run), length));
        raster_line(&r->view, from, tip, s->colour, r->supersampling, false);
        raster_line(&r->view, from, from, s->colour, 3 * r->supersampling, false);
    }
}

static void draw_outline(const renderer *r, const instance *f)
{
    const placement p = placement_in(&r->view.lens, f->position, f->rotation);
    const carom_vec3 half = f->model->half_extents;
    if (f->model->kind == CAROM_SHAPE_BOX) {
        draw_box_edges(r, &p, vec3_scale(half, -1), half, f->look.colour);
        return;
    }
    const carom_tessellation *const surface = model_surface(f->model, 0);
    for (size_t i = 0; i < (size_t)3 * surface->triangle_count; i++) {
        const uint32_t from = surface->indices[i], to = surface->indices[i % 3 == 2 ? i - 2 : i + 1];
        raster_line(&r->view, transform_point(&p, surface->positions[from]),
                    transform_point(&p, surface->positions[to]), f->look.colour, r->supersampling, true);
    }
}

static void draw_lines(const renderer *r, const draw_list *s)
{
    for (size_t i = 0; i < s->instance_count; i++)
        if (s->instances[i].look.style == LOOK_OUTLINE) draw_outline(r, &s->instances[i]);
    for (size_t i = 0; i < s->stroke_count; i++) draw_stroke(r, &s->strokes[i]);
}

/* In place: a pixel lies no further on than the first of its samples. */
static void average_samples(const renderer *r)
{
    const int n = r->supersampling;
    const uint32_t count = (uint32_t)(n * n);
    for (int y = 0; y < r->height; y++) {
        for (int x = 0; x < r->width; x++) {
            uint32_t red = 0, green = 0, blue = 0;
            for (int row = y * n; row < y * n + n; row++) {
                for (int column = x * n; column < x * n + n; column++) {
                    const uint32_t sample = r->pixels[row * r->width * n + column];
                    red += sample >> 16;
                    green += sample >> 8 & 0xFF;
                    blue += sample & 0xFF;
                }
            }
            r->pixels[y * r->width + x] = red / count << 16 | green / count << 8 | blue / count;
        }
    }
}

void render(renderer *r, camera c, const draw_list *scenery, const draw_list *moving)
{
    canvas *const view = &r->view, *const shadows = &r->shadows;
    const camera sun = {c.target, SUN_DISTANCE * c.distance, c.yaw + SUN_YAW, SUN_PITCH};
    shadows->lens = lens_of(sun, SHADOW_RANGE / SUN_DISTANCE, shadows->lens.width, shadows->lens.height);
    view->lens = lens_of(c, CAMERA_TAN_HALF_FOV, view->lens.width, view->lens.height);
    view->up = quat_rotate(view->lens.to_view, (carom_vec3){0, 1, 0});
    view->to_sun =
        quat_rotate(quat_mul(view->lens.to_view, quat_inverse(shadows->lens.to_view)), (carom_vec3){0, 0, -1});

    canvas *const passes[] = {shadows, view};
    for (size_t i = 0; i < 2; i++) {
        memset(passes[i]->inverse_depth, 0, area_of(passes[i]) * sizeof(float));
        passes[i]->draws_scenery = false;
        draw_instances(passes[i], moving, c.distance);
        passes[i]->draws_scenery = true;
        draw_instances(passes[i], scenery, c.distance);
    }
    apply_light(view, shadows, r->has_sky ? COLOUR_SKY : COLOUR_BACKGROUND);
    if (r->has_grid) grid_draw(view, c.distance, (float)r->supersampling);
    for (size_t i = 0; i < scenery->water_count; i++) water_draw(view, &scenery->waters[i]);
    draw_lines(r, scenery);
    draw_lines(r, moving);
    if (r->supersampling > 1) average_samples(r);
}
