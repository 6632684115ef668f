/* A picture of the last step. */
#include "export/film.h"

#include <png.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 600 };

static void step(export_job *job)
{
    if (job->step == job->step_count) film_add_frame(job);
}

static void encode(const export_job *job, const uint32_t *pixels)
{
    png_image image = {.version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_RGB};
    png_color *const colours = calloc((size_t)WIDTH * HEIGHT, sizeof *colours);
    for (size_t i = 0; colours && i < (size_t)WIDTH * HEIGHT; i++)
        colours[i] = (png_color){(png_byte)(pixels[i] >> 16), (png_byte)(pixels[i] >> 8), (png_byte)pixels[i]};
    if (!colours)
        scene_fail(job->scene, "out of memory");
    else if (!png_image_write_to_stdio(&image, job->file.stream, 0, colours, 0, NULL) && !ferror(job->file.stream))
        scene_fail(job->scene, image.message);
    free(colours);
}

static void finish(export_job *job)
{
    if (film_aim(job, WIDTH, HEIGHT)) encode(job, film_render(job->state, 0));
    film_free(job);
}

const export_writer export_png = {.begin = film_begin, .step = step, .finish = finish};
