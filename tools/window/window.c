#include "window/window.h"

#include "core/math.h"

#include <SDL.h>
#include <SDL_test_font.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_GAP 0.05   /* s without a picture */
#define LONGEST_LAG 0.1    /* s that ticks try to make up */
#define MOST_PIXELS 1.4e6f /* a larger window gets a stretched picture */

enum { FIRST_WIDTH = 960, FIRST_HEIGHT = 600, MOST_LINES = 32, LINE_SIZE = 128 };

typedef struct sdl_window {
    window shared; /* first, so that each points to the other */
    const char *title;
    SDL_Window *frame;
    SDL_Renderer *screen;
    SDL_Texture *texture;
    bool is_closed, has_failed, is_picture_fresh;
    double next_tick, last_picture;

    renderer renderer;
    model_table models;
    still scenery, actors;
    wall_list walls;
    char lines[MOST_LINES][LINE_SIZE];
    int line_count;
} sdl_window;

static double now(void) { return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency(); }

static void fail(sdl_window *w, const char *cause)
{
    if (!w->has_failed) fprintf(stderr, "%s: cannot show a window: %s\n", w->title, cause);
    w->has_failed = w->is_closed = true;
}

/* With no display, SDL falls back on a driver that shows nothing. */
static bool is_invisible(void)
{
    const char *const driver = SDL_GetCurrentVideoDriver();
    return !SDL_getenv("SDL_VIDEODRIVER") && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
}

static void create_frame(sdl_window *w, Uint32 flags)
{
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    w->frame =
        SDL_CreateWindow(w->title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, FIRST_WIDTH, FIRST_HEIGHT, flags);
    if (w->frame) w->screen = SDL_CreateRenderer(w->frame, -1, 0);
    if (!w->screen) fail(w, SDL_GetError());
}

window *window_open(const char *title, bool is_resizable)
{
    sdl_window *const w = calloc(1, sizeof *w);
    if (!w) {
        perror(title);
        return NULL;
    }
    w->title = title;
    w->shared = (window){.width = FIRST_WIDTH, .height = FIRST_HEIGHT, .camera.distance = 1};
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        fail(w, SDL_GetError());
    else if (is_invisible())
        fail(w, "there is no display");
    else
        create_frame(w, is_resizable ? SDL_WINDOW_RESIZABLE : 0);
    w->next_tick = now();
    if (!w->has_failed) return &w->shared;
    window_close(&w->shared);
    return NULL;
}

bool window_close(window *shared)
{
    sdl_window *const w = (sdl_window *)shared;
    const bool was_good = !w->has_failed;
    still_free(&w->scenery);
    still_free(&w->actors);
    model_table_clear(&w->models);
    renderer_free(&w->renderer);
    SDLTest_CleanupTextDrawing();
    if (w->screen) SDL_DestroyRenderer(w->screen);
    if (w->frame) SDL_DestroyWindow(w->frame);
    SDL_Quit();
    free(w);
    return was_good;
}

/* Returns whether the tick has room for more. It holds one press or release, so that none is lost. */
static bool take_event(sdl_window *w, const SDL_Event *event)
{
    window_input *const input = &w->shared.input;
    const bool is_down = event->type == SDL_MOUSEBUTTONDOWN;
    w->is_picture_fresh = false;
    switch (event->type) {
    case SDL_QUIT: w->is_closed = true; return false;
    case SDL_KEYDOWN:
        input->key = event->key.keysym.sym;
        w->is_closed |= input->key == SDLK_ESCAPE;
        return event->key.repeat;
    case SDL_MOUSEWHEEL: input->wheel += event->wheel.y; return true;
    case SDL_MOUSEMOTION:
        input->moved_x += event->motion.x - input->x;
        input->moved_y += event->motion.y - input->y;
        input->x = event->motion.x;
        input->y = event->motion.y;
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (is_down) input->moved_x = input->moved_y = 0;
        if (event->button.button == SDL_BUTTON_LEFT) {
            input->left_held = input->clicked = is_down;
            input->released = !is_down;
        } else {
            input->other_held = is_down;
        }
        return false;
    default: return true;
    }
}

bool window_tick(window *shared)
{
    sdl_window *const w = (sdl_window *)shared;
    const double early = w->next_tick - now();
    if (early > 0) SDL_Delay((Uint32)(1e3 * early));
    w->next_tick = fmax(w->next_tick, now() - LONGEST_LAG) + WINDOW_TICK_SECONDS;

    const window_input last = shared->input;
    shared->input =
        (window_input){.left_held = last.left_held, .other_held = last.other_held, .x = last.x, .y = last.y};
    for (SDL_Event event; SDL_PollEvent(&event) && take_event(w, &event);) {
    }
    SDL_GetWindowSize(w->frame, &shared->width, &shared->height);
    return !w->is_closed;
}

bool window_key_is_held(SDL_Keycode key) { return SDL_GetKeyboardState(NULL)[SDL_GetScancodeFromKey(key)]; }

carom_ray window_pointer_ray(const window *w)
{
    const lens l = lens_of(w->camera, CAMERA_SPREAD, w->width, w->height);
    const float reach = min_float(100 * w->camera.distance, (float)CAROM_MAX_COORDINATE);
    return (carom_ray){.origin = l.eye, .translation = lens_ray(&l, (float)w->input.x, (float)w->input.y, reach)};
}

bool window_pointer_on_plane(const window *w, carom_pos point, carom_vec3 normal, carom_pos *met)
{
    const carom_ray ray = window_pointer_ray(w);
    const float fraction = vec3_dot(pos_sub(point, ray.origin), normal) / vec3_dot(ray.translation, normal);
    if (!(fraction > 0 && fraction < 1)) return false;
    *met = pos_add(ray.origin, vec3_scale(ray.translation, fraction));
    return true;
}

static const char *add_text(window *shared, const char *format, va_list values)
{
    sdl_window *const w = (sdl_window *)shared;
    if (w->line_count == MOST_LINES) return "";
    vsnprintf(w->lines[w->line_count], LINE_SIZE, format, values);
    return w->lines[w->line_count++];
}

void window_print(window *w, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add_text(w, format, values);
    va_end(values);
}

void window_status(window *shared, const char *format, ...)
{
    const sdl_window *const w = (sdl_window *)shared;
    char title[4 * LINE_SIZE];
    va_list values;
    va_start(values, format);
    snprintf(title, sizeof title, "%.300s: %s", w->title, add_text(shared, format, values));
    va_end(values);
    if (strcmp(title, SDL_GetWindowTitle(w->frame)) != 0) SDL_SetWindowTitle(w->frame, title);
}

void window_line(window *w, carom_pos from, carom_pos to, uint32_t colour)
{
    still_add_stroke(&((sdl_window *)w)->actors, (stroke){from, to, colour, STROKE_LINE});
}

static void fit_picture(sdl_window *w)
{
    const float full_width = (float)w->shared.width, full_height = (float)w->shared.height;
    const float scale = min_float(sqrtf(MOST_PIXELS / (full_width * full_height)), 1);
    const int width = (int)ceilf(scale * full_width), height = (int)ceilf(scale * full_height);
    if (width == w->renderer.width && height == w->renderer.height) return;
    renderer_free(&w->renderer);
    if (!renderer_init(&w->renderer, width, height, 1)) fail(w, "out of memory");
    if (w->texture) SDL_DestroyTexture(w->texture);
    w->texture = SDL_CreateTexture(w->screen, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, width, height);
    if (!w->texture) fail(w, SDL_GetError());
}

static void draw_world(sdl_window *w, const carom_world *world)
{
    /* Forgets the shapes that a game has thrown away. */
    if (w->models.count > 2 * (w->scenery.figure_count + w->actors.figure_count) + 64) model_table_clear(&w->models);
    w->scenery.figure_count = w->actors.figure_count = 0;
    still_add_world(&w->scenery, world, STILL_SCENERY, &w->models, w->shared.paint);
    still_add_world(&w->actors, world, STILL_ACTORS | w->shared.extras, &w->models, w->shared.paint);
    if (w->scenery.is_incomplete || w->actors.is_incomplete) fail(w, "out of memory");
    fit_picture(w);
    if (w->has_failed) return;
    if (w->shared.opens_walls)
        framing_open_walls((footage){world, &w->scenery, &w->actors, 1}, w->shared.camera, &w->walls);
    render(&w->renderer, w->shared.camera, &w->scenery, &w->actors);
    if (SDL_UpdateTexture(w->texture, NULL, w->renderer.pixels, w->renderer.width * (int)sizeof(uint32_t)) != 0 ||
        SDL_RenderCopy(w->screen, w->texture, NULL, NULL) != 0)
        fail(w, SDL_GetError());
}

/* SDL's own small font, at twice its height, on dark strips. */
static void draw_text(const sdl_window *w)
{
    enum { LETTER = FONT_CHARACTER_SIZE, PITCH = LETTER + 2 };
    SDL_RenderSetScale(w->screen, 1, 2);
    SDL_SetRenderDrawBlendMode(w->screen, SDL_BLENDMODE_BLEND);
    for (int i = 0; i < w->line_count; i++) {
        if (!w->lines[i][0]) continue;
        const SDL_Rect strip = {LETTER / 2, 2 + i * PITCH, LETTER * ((int)strlen(w->lines[i]) + 1), PITCH};
        SDL_SetRenderDrawColor(w->screen, 0x1B, 0x22, 0x30, 0xC0);
        SDL_RenderFillRect(w->screen, &strip);
        SDL_SetRenderDrawColor(w->screen, 0xE8, 0xEC, 0xF4, 0xFF);
        SDLTest_DrawString(w->screen, LETTER, strip.y + 1, w->lines[i]);
    }
    SDL_RenderSetScale(w->screen, 1, 1);
}

void window_show(window *shared, const carom_world *world)
{
    sdl_window *const w = (sdl_window *)shared;
    w->is_picture_fresh &= shared->is_idle;
    if (!w->is_picture_fresh && (now() < w->next_tick || now() > w->last_picture + LONGEST_GAP)) {
        draw_world(w, world);
        draw_text(w);
        SDL_RenderPresent(w->screen);
        w->last_picture = now();
        w->is_picture_fresh = true;
    }
    w->line_count = 0;
    w->actors.stroke_count = 0;
}
