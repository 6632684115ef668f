#include "render/framing.h"

#include "core/math.h"

#include <stdlib.h>

#define STRAY_SHARE 0.02   /* so many bodies at each end of an axis count only if they are near the rest */
#define STRAY_REACH 0.3    /* near, over the extent of the rest */
#define SETTING_SIZE 2.0f  /* scenery up to so many times the action's size is shown whole */
#define SETTING_BODIES 40  /* as is scenery up to so many times a body's radius */
#define FLOOR_SHARE 0.7f   /* but a floor only up to this share of either, as its edges matter less */
#define PICTURE_FILL 0.94f /* leaves a margin */

typedef struct box {
    carom_pos low, high;
} box;

static const box nowhere = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
static const box everywhere = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};

static bool is_empty(box b) { return b.low.x > b.high.x; }
static carom_vec3 size_of(box b) { return pos_sub(b.high, b.low); }
static carom_pos middle_of(box b) { return pos_add(b.low, vec3_scale(size_of(b), 0.5f)); }
static box widened(box b, carom_vec3 by) { return (box){pos_add(b.low, vec3_scale(by, -1)), pos_add(b.high, by)}; }

static box joined(box a, box b)
{
    return (box){{fmin(a.low.x, b.low.x), fmin(a.low.y, b.low.y), fmin(a.low.z, b.low.z)},
                 {fmax(a.high.x, b.high.x), fmax(a.high.y, b.high.y), fmax(a.high.z, b.high.z)}};
}

static bool meet(box a, box b)
{
    return a.low.x <= b.high.x && a.low.y <= b.high.y && a.low.z <= b.high.z && b.low.x <= a.high.x &&
           b.low.y <= a.high.y && b.low.z <= a.high.z;
}

static box box_of(const figure *f)
{
    if (f->model->kind == CAROM_SHAPE_PLANE) return nowhere;
    const carom_vec3 half = f->model->half_extents, arms[] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    const carom_pos centre = pos_add(f->position, quat_rotate(f->rotation, f->model->centre));
    box b = {centre, centre};
    for (size_t i = 0; i < 3; i++)
        b = widened(b, f->model->kind == CAROM_SHAPE_SPHERE ? arms[i] : vec3_abs(quat_rotate(f->rotation, arms[i])));
    return b;
}

/* Around those figures and ends of joints that reach into a region. */
static box box_of_stills(const still *stills, size_t count, box region)
{
    box all = nowhere;
    for (const still *s = stills; s < stills + count; s++) {
        for (size_t i = 0; i < s->figure_count; i++) {
            const box b = box_of(&s->figures[i]);
            if (meet(b, region)) all = joined(all, b);
        }
        for (size_t i = 0; i < s->stroke_count; i++) {
            const box line =
                joined((box){s->strokes[i].from, s->strokes[i].from}, (box){s->strokes[i].to, s->strokes[i].to});
            if (s->strokes[i].kind == STROKE_LINE && meet(line, region)) all = joined(all, line);
        }
    }
    return all;
}

double framing_abyss(footage start)
{
    const box all = joined(box_of_stills(start.scenery, 1, everywhere), box_of_stills(start.moments, 1, everywhere));
    bool has_plane = false;
    for (size_t i = 0; i < start.scenery->figure_count; i++)
        has_plane |= start.scenery->figures[i].model->kind == CAROM_SHAPE_PLANE;
    if (is_empty(all) || has_plane) return -INFINITY;
    const bool may_hang = start.moments->stroke_count > 0;
    return all.low.y - vec3_length(size_of(all)) * (may_hang ? 1 : 0.05);
}

/* The places of up to `most` actors, from all over the footage. Returns how many. */
static size_t sample_actors(footage f, double abyss, carom_pos *places, size_t most)
{
    const size_t per_moment = f.moments->figure_count, total = per_moment * f.moment_count;
    size_t count = 0;
    for (size_t i = 0; i < total && i < most; i++) {
        const size_t pick = total <= most ? i : (size_t)(fmod((double)i * 0.6180339887498949, 1) * (double)total);
        const still *const moment = &f.moments[pick / per_moment];
        if (pick % per_moment >= moment->figure_count) continue;
        const figure *const actor = &moment->figures[pick % per_moment];
        places[count] = pos_add(actor->position, quat_rotate(actor->rotation, actor->model->centre));
        count += places[count].y >= abyss;
    }
    return count;
}

static int by_value(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Where the actors are, but for the strays. */
static box box_of_action(footage f, double abyss)
{
    enum { SAMPLES = 1024 };
    carom_pos places[SAMPLES];
    size_t count = sample_actors(f, abyss, places, SAMPLES);
    if (count == 0) { /* if all have fallen, the fall is the action */
        abyss = -INFINITY;
        count = sample_actors(f, abyss, places, SAMPLES);
    }
    if (count == 0) return nowhere;

    double sorted[3][SAMPLES];
    for (size_t i = 0; i < count; i++) {
        sorted[0][i] = places[i].x;
        sorted[1][i] = places[i].y;
        sorted[2][i] = places[i].z;
    }
    for (size_t axis = 0; axis < 3; axis++) qsort(sorted[axis], count, sizeof(double), by_value);
    const size_t first = (size_t)(STRAY_SHARE * (double)count), last = count - 1 - first;
    const box most = {{sorted[0][first], sorted[1][first], sorted[2][first]},
                      {sorted[0][last], sorted[1][last], sorted[2][last]}};
    box near = widened(most, vec3_splat((float)STRAY_REACH * vec3_length(size_of(most))));
    near.low.y = fmax(near.low.y, abyss);
    return box_of_stills(f.moments, f.moment_count, near);
}

static carom_query_filter scenery_filter(void)
{
    carom_query_filter filter = carom_query_filter_default();
    filter.motions = CAROM_QUERY_STATIC;
    filter.hit_backs = filter.skip_inside = true;
    return filter;
}

/* Adds the ground below, and the scenery nearby that is not much larger than the action. */
static box with_setting(footage f, box action)
{
    const carom_query_filter filter = scenery_filter();
    const carom_ray down = {.origin = middle_of(action), .translation = {0, -20 * vec3_length(size_of(action)), 0}};
    carom_ray_hit ground;
    if (carom_world_cast_rays(f.world, &down, 1, &filter, &ground) == CAROM_OK && ground.collider.bits)
        action = joined(action, (box){ground.point, ground.point});

    const float body_radius = f.moments->figure_count ? f.moments->figures->model->radius : 0;
    const float largest = max_float(SETTING_SIZE * vec3_length(size_of(action)), SETTING_BODIES * body_radius);
    const box nearby = widened(action, vec3_splat(largest / 4));
    action = widened(action, vec3_splat(min_float(body_radius, vec3_length(size_of(action)) / 10)));
    for (size_t i = 0; i < f.scenery->figure_count; i++) {
        const box b = box_of(&f.scenery->figures[i]);
        const carom_vec3 size = size_of(b);
        const bool is_floor = size.y < 0.2f * min_float(size.x, size.z);
        if (meet(b, nearby) && vec3_length(size) < largest * (is_floor ? FLOOR_SHARE : 1)) action = joined(action, b);
    }
    return action;
}

/* What lies in an upright plane is seen from the front, and what lies flat from above. */
static camera angle_for(carom_vec3 size)
{
    if (size.z < 0.2f * max_float(size.x, size.y)) return (camera){.yaw = 0.2f, .pitch = size.y > size.z ? 0.2f : 0.6f};
    if (size.x < 0.2f * max_float(size.y, size.z)) return (camera){.yaw = 1.3f, .pitch = 0.3f};
    if (size.y < 0.15f * min_float(size.x, size.z)) return (camera){.yaw = 0.25f, .pitch = 0.75f};
    return (camera){.yaw = 0.55f, .pitch = 0.45f};
}

/* Each side of the view moves in until it touches a corner. The eye goes where opposite sides meet. */
static camera fitted(camera c, box subject, float aspect)
{
    const carom_quat to_view = lens_of(c, CAMERA_SPREAD, 1, 1).to_view;
    const carom_vec3 half = vec3_scale(size_of(subject), 0.5f);
    const float down = PICTURE_FILL * CAMERA_SPREAD, across = down * aspect;
    float left = 0, right = 0, top = 0, bottom = 0;
    for (unsigned i = 0; i < 8; i++) {
        const carom_vec3 corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
        const carom_vec3 p = quat_rotate(to_view, corner);
        left = max_float(left, -p.x - across * p.z);
        right = max_float(right, p.x - across * p.z);
        top = max_float(top, -p.y - down * p.z);
        bottom = max_float(bottom, p.y - down * p.z);
    }
    const carom_vec3 shift = {(right - left) / 2, (bottom - top) / 2, 0};
    c.target = pos_add(middle_of(subject), quat_rotate(quat_inverse(to_view), shift));
    c.distance = max_float((left + right) / 2 / across, (top + bottom) / 2 / down);
    return c;
}

camera framing_camera(footage f, double abyss, float aspect)
{
    const box action = box_of_action(f, abyss);
    box subject = is_empty(action) ? box_of_stills(f.scenery, 1, everywhere) : with_setting(f, action);
    if (is_empty(subject) || vec3_is_zero(size_of(subject))) subject = (box){{-1, -1, -1}, {1, 1, 1}};
    return fitted(angle_for(size_of(is_empty(action) ? subject : action)), subject, aspect);
}

static int by_collider(const void *a, const void *b)
{
    const uint64_t x = ((const carom_ray_hit *)a)->collider.bits, y = ((const carom_ray_hit *)b)->collider.bits;
    return (x > y) - (x < y);
}

static bool is_listed(const wall_list *walls, carom_collider_id collider)
{
    for (size_t i = 0; i < walls->count; i++)
        if (walls->colliders[i].bits == collider.bits) return true;
    return false;
}

void framing_open_walls(footage f, camera c, wall_list *walls)
{
    enum { RAYS = 96, MOST_HITS = 8 * RAYS };
    carom_pos places[RAYS];
    carom_ray rays[RAYS];
    const size_t ray_count = sample_actors(f, -INFINITY, places, RAYS);
    const carom_pos eye = lens_of(c, CAMERA_SPREAD, 1, 1).eye;
    for (size_t i = 0; i < ray_count; i++) rays[i] = (carom_ray){.origin = eye, .translation = pos_sub(places[i], eye)};

    const carom_query_filter filter = scenery_filter();
    carom_ray_hit hits[MOST_HITS];
    size_t ends[RAYS];
    if (ray_count == 0 ||
        carom_world_cast_rays_all(f.world, rays, ray_count, &filter, hits, MOST_HITS, ends) != CAROM_OK)
        return;
    const size_t hit_count = ends[ray_count - 1] < MOST_HITS ? ends[ray_count - 1] : MOST_HITS;
    qsort(hits, hit_count, sizeof *hits, by_collider);

    wall_list found = {0};
    for (size_t first = 0, end = 0; first < hit_count && found.count < MOST_WALLS; first = end) {
        while (end < hit_count && by_collider(&hits[first], &hits[end]) == 0) end++;
        /* Hills hide a good deal, and should stay. */
        const double enough = hits[first].triangle == CAROM_NO_TRIANGLE ? 0.14 : 0.4;
        if ((double)(end - first) / (double)ray_count > (is_listed(walls, hits[first].collider) ? enough / 4 : enough))
            found.colliders[found.count++] = hits[first].collider;
    }
    *walls = found;
    for (size_t i = 0; i < f.scenery->figure_count; i++) {
        figure *const wall = &f.scenery->figures[i];
        if (!is_listed(walls, wall->collider)) continue;
        const bool is_surface = wall->model->kind == CAROM_SHAPE_MESH || wall->model->kind == CAROM_SHAPE_PLANE;
        wall->look.style = is_surface ? LOOK_CUTAWAY : LOOK_OUTLINE;
    }
}
