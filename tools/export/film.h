/* A film is the draw lists of a run. They are kept until its end, so that one camera can be chosen for them all. */
#ifndef CAROM_EXPORT_FILM_H
#define CAROM_EXPORT_FILM_H

#include "export/export.h"
#include "render/framing.h"
#include "render/render.h"

enum { FILM_MAX_FRAMES = 201 };

typedef struct film {
    model_table models;
    draw_list scenery, frames[FILM_MAX_FRAMES];
    size_t frame_count;
    double fall_height;
    bool follows;                            /* a body; otherwise all the cameras are the same */
    camera camera, cameras[FILM_MAX_FRAMES]; /* the latest, and each frame's */
    renderer renderer;
} film;

/* The film is the job's state. Each of these fails the scene if memory runs out. */
void film_begin(export_job *job);
void film_add_frame(export_job *job);
/* After the last frame. Returns whether the scene is good. */
bool film_aim(export_job *job, int width, int height);
void film_free(export_job *job);

/* The picture lasts until the next call. */
const uint32_t *film_render(film *f, size_t frame);

#endif
