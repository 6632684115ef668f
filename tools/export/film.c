#include "export/film.h"

#include <stdlib.h>

enum { FINENESS = 2 };

static void add_parts(const export_job *job, still *into, uint32_t parts)
{
    film *const f = job->state;
    still_add_world(into, job->scene->world, parts, &f->models, NULL);
    if (into->is_incomplete) scene_fail(job->scene, "out of memory");
}

void film_begin(export_job *job)
{
    film *const f = job->state = calloc(1, sizeof *f);
    if (!f) {
        scene_fail(job->scene, "out of memory");
        return;
    }
    still start = {0};
    add_parts(job, &f->scenery, STILL_SCENERY);
    add_parts(job, &start, STILL_ACTORS | STILL_JOINTS);
    f->abyss = framing_abyss((footage){job->scene->world, &f->scenery, &start, 1});
    still_free(&start);
}

void film_add_frame(export_job *job)
{
    film *const f = job->state;
    add_parts(job, &f->frames[f->frame_count++], STILL_ACTORS | STILL_JOINTS);
}

bool film_aim(export_job *job, int width, int height)
{
    if (!scene_is_good(job->scene)) return false;
    film *const f = job->state;
    const footage all = {job->scene->world, &f->scenery, f->frames, f->frame_count};
    f->camera = framing_camera(all, f->abyss, (float)width / (float)height);
    framing_open_walls(all, f->camera, &(wall_list){0});
    if (!renderer_init(&f->renderer, width, height, FINENESS)) scene_fail(job->scene, "out of memory");
    return scene_is_good(job->scene);
}

const uint32_t *film_render(film *f, size_t frame)
{
    render(&f->renderer, f->camera, &f->scenery, &f->frames[frame]);
    return f->renderer.pixels;
}

void film_free(export_job *job)
{
    film *const f = job->state;
    if (!f) return;
    for (size_t i = 0; i < f->frame_count; i++) still_free(&f->frames[i]);
    still_free(&f->scenery);
    renderer_free(&f->renderer);
    model_table_clear(&f->models);
    free(f);
}
