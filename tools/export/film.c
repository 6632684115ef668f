/* Records a run's frames, picks their cameras, and renders them. */
#include "export/film.h"

#include "render/follow.h"

#include <stdlib.h>

enum { SUPERSAMPLING = 2 };

static void add_parts(const export_job *job, draw_list *into, uint32_t parts)
{
    film *const f = job->state;
    draw_list_add_dressed(into, job->scene->world, job->scene->visuals, parts, &f->models, NULL);
    if (into->is_incomplete) scene_fail(job->scene, "out of memory");
}

void film_begin(export_job *job)
{
    film *const f = job->state = calloc(1, sizeof *f);
    if (!f) {
        scene_fail(job->scene, "out of memory");
        return;
    }
    draw_list start = {0};
    add_parts(job, &f->scenery, DRAW_STATIC);
    add_parts(job, &start, DRAW_MOVING | DRAW_JOINTS);
    f->fall_height = framing_fall_height((footage){job->scene->world, &f->scenery, &start, 1});
    draw_list_free(&start);
    f->follows = follow_camera(job->scene->world, job->scene->followed, &f->camera);
}

void film_add_frame(export_job *job)
{
    film *const f = job->state;
    follow_target(job->scene->world, job->scene->followed, &f->camera.target);
    f->cameras[f->frame_count] = f->camera;
    add_parts(job, &f->frames[f->frame_count++], DRAW_MOVING | DRAW_JOINTS);
}

static void fix_camera(film *f, const carom_world *world, float aspect)
{
    const footage all = {world, &f->scenery, f->frames, f->frame_count};
    f->camera = framing_camera(all, f->fall_height, aspect);
    framing_cut_occluders(all, f->camera, &(occluder_list){0});
    for (size_t i = 0; i < f->frame_count; i++) f->cameras[i] = f->camera;
}

/* What is in the way in any frame is cut in all, so that it does not flicker. */
static void clear_path(film *f, const carom_world *world)
{
    for (size_t i = 0; i < f->frame_count; i++)
        framing_cut_occluders((footage){world, &f->scenery, &f->frames[i], 1}, f->cameras[i], &(occluder_list){0});
}

bool film_aim(export_job *job, int width, int height)
{
    if (!scene_is_good(job->scene)) return false;
    film *const f = job->state;
    if (f->follows)
        clear_path(f, job->scene->world);
    else
        fix_camera(f, job->scene->world, (float)width / (float)height);
    if (!renderer_init(&f->renderer, width, height, SUPERSAMPLING)) scene_fail(job->scene, "out of memory");
    f->renderer.has_grid = true;
    return scene_is_good(job->scene);
}

const uint32_t *film_render(film *f, size_t frame)
{
    render(&f->renderer, f->cameras[frame], &f->scenery, &f->frames[frame]);
    return f->renderer.pixels;
}

void film_free(export_job *job)
{
    film *const f = job->state;
    if (!f) return;
    for (size_t i = 0; i < f->frame_count; i++) draw_list_free(&f->frames[i]);
    draw_list_free(&f->scenery);
    renderer_free(&f->renderer);
    model_table_clear(&f->models);
    free(f);
}
