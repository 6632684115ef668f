/* The whole run as a looping animation. Each frame holds only what has changed since the last. */
#include "export/film.h"
#include "render/colours.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>

#define FRAME_SECONDS 0.05

enum { WIDTH = 640, HEIGHT = 400, LAST_FRAME_CENTISECONDS = 100 };
enum { UNCHANGED = 0, PALETTE_SIZE = 256 }; /* the first entry is transparent */

static uint32_t steps_in_real_time(const export_job *job)
{
    return (uint32_t)fmin(fmax(round(FRAME_SECONDS / job->dt), 1), UINT32_MAX);
}

/* A run that is too long for the film is sped up. */
static uint32_t steps_per_frame(const export_job *job)
{
    return (uint32_t)fmax(steps_in_real_time(job), ceil(job->step_count / (double)(FILM_MAX_FRAMES - 1)));
}

static void step(export_job *job)
{
    if (job->step % steps_per_frame(job) == 0 || job->step == job->step_count) film_add_frame(job);
}

typedef struct encoder {
    GifFileType *file;
    GifColorType palette[PALETTE_SIZE];
    GifPixelType nearest[1 << 18]; /* by six bits of each channel; UNCHANGED until it is needed */
    GifPixelType shown[HEIGHT][WIDTH], changes[HEIGHT][WIDTH];
} encoder;

static GifColorType channels_of(uint32_t colour)
{
    return (GifColorType){(GifByteType)(colour >> 16), (GifByteType)(colour >> 8), (GifByteType)colour};
}

/* The renderer's own colours, each in many shades. One palette for all frames keeps static pixels from flickering. */
static void fill_palette(GifColorType *entry)
{
    enum { SHADES = 30, STATIC_SHADES = PALETTE_SIZE - 2 - (BODY_COLOURS + 1) * SHADES };
    *entry++ = channels_of(0);
    *entry++ = channels_of(COLOUR_BACKGROUND);
    for (uint32_t shade = 0; shade < STATIC_SHADES; shade++)
        *entry++ = channels_of(lit_colour(COLOUR_STATIC, 32 + shade * 100 / STATIC_SHADES));
    for (uint32_t hue = 0; hue <= BODY_COLOURS; hue++) {
        const uint32_t colour = hue < BODY_COLOURS ? body_colour(hue) : COLOUR_KINEMATIC;
        for (uint32_t shade = 0; shade < SHADES; shade++) /* the last few reach into the highlights */
            *entry++ = channels_of(lit_colour(colour, 32 + 4 * shade + (shade > 25 ? 10 * (shade - 25) : 0)));
    }
}

/* Likewise for a file's own colours. Any past the first MAX_HUES take the nearest entry. */
static void fill_palette_from(GifColorType *entry, visual_list visuals)
{
    enum { MAX_HUES = 31, DARKEST = 32 };
    uint32_t hues[MAX_HUES] = {COLOUR_JOINT}, count = 1;
    for (size_t i = 0; i < visuals.count && count < MAX_HUES; i++) {
        uint32_t known = 0;
        while (known < count && hues[known] != visuals.items[i].colour) known++;
        if (known == count) hues[count++] = visuals.items[i].colour;
    }
    const uint32_t shades = (PALETTE_SIZE - 2) / count;
    *entry++ = channels_of(0);
    *entry++ = channels_of(COLOUR_BACKGROUND);
    for (uint32_t hue = 0; hue < count; hue++)
        for (uint32_t shade = 0; shade < shades; shade++)
            *entry++ = channels_of(lit_colour(hues[hue], FULL_LIGHT - shade * (FULL_LIGHT - DARKEST) / shades));
}

static GifPixelType nearest_entry(encoder *e, uint32_t colour)
{
    const GifColorType wanted = channels_of((colour & 0xFCFCFC) | 0x020202);
    GifPixelType *const known = &e->nearest[wanted.Red >> 2 << 12 | wanted.Green >> 2 << 6 | wanted.Blue >> 2];
    if (*known != UNCHANGED) return *known;
    for (int i = UNCHANGED + 1, min_error = 1 << 30; i < PALETTE_SIZE; i++) {
        const int red = e->palette[i].Red - wanted.Red, green = e->palette[i].Green - wanted.Green,
                  blue = e->palette[i].Blue - wanted.Blue, error = red * red + green * green + blue * blue;
        if (error >= min_error) continue;
        min_error = error;
        *known = (GifPixelType)i;
    }
    return *known;
}

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count)
{
    return (int)fwrite(bytes, 1, (size_t)count, file->UserData);
}

static bool write_header(encoder *e, visual_list visuals)
{
    static const GifByteType loop_for_ever[] = {1, 0, 0};
    if (visuals.count)
        fill_palette_from(e->palette, visuals);
    else
        fill_palette(e->palette);
    const ColorMapObject map = {.ColorCount = PALETTE_SIZE, .BitsPerPixel = 8, .Colors = e->palette};
    EGifSetGifVersion(e->file, true);
    return EGifPutScreenDesc(e->file, WIDTH, HEIGHT, 8, 0, &map) &&
           EGifPutExtensionLeader(e->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(e->file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(e->file, sizeof loop_for_ever, loop_for_ever) && EGifPutExtensionTrailer(e->file);
}

static bool write_frame(encoder *e, const uint32_t *pixels, int centiseconds)
{
    int left = WIDTH, right = 0, top = HEIGHT, bottom = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const GifPixelType entry = nearest_entry(e, *pixels++);
            e->changes[y][x] = entry == e->shown[y][x] ? UNCHANGED : entry;
            if (entry == e->shown[y][x]) continue;
            e->shown[y][x] = entry;
            left = x < left ? x : left;
            right = x > right ? x : right;
            top = y < top ? y : top;
            bottom = y;
        }
    }
    if (top == HEIGHT) left = top = 0; /* a frame needs a pixel */

    const GraphicsControlBlock control = {DISPOSE_DO_NOT, false, centiseconds, UNCHANGED};
    GifByteType bytes[4];
    bool good = EGifPutExtension(e->file, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, bytes), bytes) &&
                EGifPutImageDesc(e->file, left, top, right - left + 1, bottom - top + 1, false, NULL);
    for (int y = top; y <= bottom && good; y++) good = EGifPutLine(e->file, &e->changes[y][left], right - left + 1);
    return good;
}

/* Returns a code of giflib's. */
static int encode(const export_job *job, encoder *e)
{
    film *const f = job->state;
    int error = E_GIF_SUCCEEDED;
    e->file = EGifOpen(job->file.stream, write_bytes, &error);
    if (!e->file) return error;
    const double period = 100.0 * steps_in_real_time(job) * job->dt;
    bool good = write_header(e, job->scene->visuals);
    for (size_t i = 0; i < f->frame_count && good; i++) {
        const int delay = (int)(lround((double)(i + 1) * period) - lround((double)i * period));
        good = write_frame(e, film_render(f, i), i + 1 < f->frame_count ? delay : LAST_FRAME_CENTISECONDS);
    }
    const int first_error = good ? E_GIF_SUCCEEDED : e->file->Error;
    EGifCloseFile(e->file, &error);
    return first_error ? first_error : error;
}

static void finish(export_job *job)
{
    if (film_aim(job, WIDTH, HEIGHT)) {
        encoder *const e = calloc(1, sizeof *e);
        const int error = e ? encode(job, e) : E_GIF_ERR_NOT_ENOUGH_MEM;
        if (error && !ferror(job->file.stream)) scene_fail(job->scene, GifErrorString(error));
        free(e);
    }
    film_free(job);
}

const export_writer export_gif = {.begin = film_begin, .step = step, .finish = finish};
