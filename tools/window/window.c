/* The window, its input and its text, on SDL2. */
#include "window/window.h"

#include "core/math.h"

#include <SDL.h>
#include <SDL_test_font.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FRAME_INTERVAL 0.05 /* s without a picture */
#define MAX_LAG 0.1             /* s that ticks try to make up */
#define MAX_PIXELS 1.4e6f       /* a larger window gets a stretched picture */

enum { FIRST_WIDTH = 960, FIRST_HEIGHT = 600, MAX_LINES = 32, LINE_SIZE = 128 };
enum { LETTER = FONT_CHARACTER_SIZE, LINE_PITCH = LETTER + 2 };

typedef struct sdl_window {
    window shared; /* first, so that each points to the other */
    SDL_Window *frame;
    SDL_Texture *texture;
    bool is_closed, has_failed, is_picture_fresh;
    double next_tick, last_picture;

    renderer renderer;
    model_table models;
    draw_list scenery, moving;
    occluder_list occluders;
    char lines[MAX_LINES][LINE_SIZE];
    int line_count;
} sdl_window;

static double now(void) { return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency(); }

static void fail(sdl_window *sdl, const char *cause)
{
    if (!sdl->has_failed) fprintf(stderr, "carom: %s: cannot show a window: %s\n", sdl->shared.title, cause);
    sdl->has_failed = sdl->is_closed = true;
}

/* With no display, SDL falls back on a driver that shows nothing. */
static bool is_invisible(void)
{
    const char *const driver = SDL_GetCurrentVideoDriver();
    return !SDL_getenv("SDL_VIDEODRIVER") && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
}

static void create_frame(sdl_window *sdl, Uint32 flags)
{
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    sdl->frame = SDL_CreateWindow(sdl->shared.title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, FIRST_WIDTH,
                                  FIRST_HEIGHT, flags);
    if (sdl->frame) sdl->shared.screen = SDL_CreateRenderer(sdl->frame, -1, 0);
    if (!sdl->shared.screen) fail(sdl, SDL_GetError());
}

window *window_open(const char *title, bool is_resizable)
{
    sdl_window *const sdl = calloc(1, sizeof *sdl);
    if (!sdl) {
        perror(title);
        return NULL;
    }
    sdl->shared = (window){.width = FIRST_WIDTH, .height = FIRST_HEIGHT, .title = title, .camera.distance = 1};
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        fail(sdl, SDL_GetError());
    else if (is_invisible())
        fail(sdl, "there is no display");
    else
        create_frame(sdl, is_resizable ? SDL_WINDOW_RESIZABLE : 0);
    sdl->next_tick = now();
    if (!sdl->has_failed) return &sdl->shared;
    window_close(&sdl->shared);
    return NULL;
}

bool window_close(window *w)
{
    sdl_window *const sdl = (sdl_window *)w;
    const bool was_good = !sdl->has_failed;
    draw_list_free(&sdl->scenery);
    draw_list_free(&sdl->moving);
    model_table_clear(&sdl->models);
    renderer_free(&sdl->renderer);
    SDLTest_CleanupTextDrawing();
    if (sdl->shared.screen) SDL_DestroyRenderer(sdl->shared.screen);
    if (sdl->frame) SDL_DestroyWindow(sdl->frame);
    SDL_Quit();
    free(sdl);
    return was_good;
}

static bool is_arrow(SDL_Keycode key)
{
    return key == SDLK_LEFT || key == SDLK_RIGHT || key == SDLK_UP || key == SDLK_DOWN;
}

/* Returns whether the tick has room for more. It holds one press or release, so that none is lost. */
static bool take_event(sdl_window *sdl, const SDL_Event *event)
{
    window_input *const input = &sdl->shared.input;
    const bool is_down = event->type == SDL_MOUSEBUTTONDOWN;
    sdl->is_picture_fresh = false;
    switch (event->type) {
    case SDL_QUIT: sdl->is_closed = true; return false;
    case SDL_KEYDOWN:
        if (event->key.repeat && !is_arrow(event->key.keysym.sym)) return true;
        input->key = event->key.keysym.sym;
        sdl->is_closed |= input->key == SDLK_ESCAPE;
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

bool window_tick(window *w)
{
    sdl_window *const sdl = (sdl_window *)w;
    const double early = sdl->next_tick - now();
    if (early > 0) SDL_Delay((Uint32)(1e3 * early));
    sdl->next_tick = fmax(sdl->next_tick, now() - MAX_LAG) + WINDOW_TICK_SECONDS;

    const window_input last = w->input;
    w->input = (window_input){.left_held = last.left_held, .other_held = last.other_held, .x = last.x, .y = last.y};
    for (SDL_Event event; SDL_PollEvent(&event) && take_event(sdl, &event);) {
    }
    SDL_GetWindowSize(sdl->frame, &w->width, &w->height);
    return !sdl->is_closed;
}

bool window_key_is_held(SDL_Keycode key) { return SDL_GetKeyboardState(NULL)[SDL_GetScancodeFromKey(key)]; }

carom_ray window_pointer_ray(const window *w)
{
    const lens l = lens_of(w->camera, CAMERA_TAN_HALF_FOV, w->width, w->height);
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

static const char *add_text(window *w, const char *format, va_list values)
{
    sdl_window *const sdl = (sdl_window *)w;
    if (sdl->line_count == MAX_LINES) return "";
    vsnprintf(sdl->lines[sdl->line_count], LINE_SIZE, format, values);
    return sdl->lines[sdl->line_count++];
}

void window_print(window *w, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    add_text(w, format, values);
    va_end(values);
}

void window_status(window *w, const char *format, ...)
{
    const sdl_window *const sdl = (sdl_window *)w;
    char title[4 * LINE_SIZE];
    va_list values;
    va_start(values, format);
    snprintf(title, sizeof title, "%.300s: %s", sdl->shared.title, add_text(w, format, values));
    va_end(values);
    if (strcmp(title, SDL_GetWindowTitle(sdl->frame)) != 0) SDL_SetWindowTitle(sdl->frame, title);
}

void window_draw(window *w, stroke added) { draw_list_add_stroke(&((sdl_window *)w)->moving, added); }

static void fit_picture(sdl_window *sdl)
{
    const float full_width = (float)sdl->shared.width, full_height = (float)sdl->shared.height;
    const float scale = min_float(sqrtf(MAX_PIXELS / (full_width * full_height)), 1);
    const int width = (int)ceilf(scale * full_width), height = (int)ceilf(scale * full_height);
    if (width == sdl->renderer.width && height == sdl->renderer.height) return;
    renderer_free(&sdl->renderer);
    if (!renderer_init(&sdl->renderer, width, height, 1)) fail(sdl, "out of memory");
    if (sdl->texture) SDL_DestroyTexture(sdl->texture);
    sdl->texture =
        SDL_CreateTexture(sdl->shared.screen, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, width, height);
    if (!sdl->texture) fail(sdl, SDL_GetError());
}

static void draw_world(sdl_window *sdl, const carom_world *world)
{
    /* Drops the cached shapes that a game has destroyed. */
    if (sdl->models.count > 2 * (sdl->scenery.instance_count + sdl->moving.instance_count) + 64)
        model_table_clear(&sdl->models);
    sdl->scenery.instance_count = sdl->moving.instance_count = sdl->scenery.water_count = 0;
    draw_list_add_dressed(&sdl->scenery, world, sdl->shared.visuals, DRAW_STATIC, &sdl->models, sdl->shared.paint);
    draw_list_add_dressed(&sdl->moving, world, sdl->shared.visuals, DRAW_MOVING | sdl->shared.extras, &sdl->models,
                          sdl->shared.paint);
    if (sdl->scenery.is_incomplete || sdl->moving.is_incomplete) fail(sdl, "out of memory");
    fit_picture(sdl);
    if (sdl->has_failed) return;
    if (sdl->shared.cuts_occluders)
        framing_cut_occluders((footage){world, &sdl->scenery, &sdl->moving, 1}, sdl->shared.camera, &sdl->occluders);
    sdl->renderer.has_grid = sdl->shared.has_grid;
    sdl->renderer.has_sky = sdl->shared.has_sky;
    render(&sdl->renderer, sdl->shared.camera, &sdl->scenery, &sdl->moving);
    if (SDL_UpdateTexture(sdl->texture, NULL, sdl->renderer.pixels, sdl->renderer.width * (int)sizeof(uint32_t)) != 0 ||
        SDL_RenderCopy(sdl->shared.screen, sdl->texture, NULL, NULL) != 0)
        fail(sdl, SDL_GetError());
}

/* SDL's own small font, on a dark strip. */
static void draw_line_of_text(SDL_Renderer *screen, int top, const char *text)
{
    const SDL_Rect strip = {LETTER / 2, top, LETTER * ((int)strlen(text) + 1), LINE_PITCH};
    SDL_SetRenderDrawColor(screen, 0x1B, 0x22, 0x30, 0xC0);
    SDL_RenderFillRect(screen, &strip);
    SDL_SetRenderDrawColor(screen, 0xE8, 0xEC, 0xF4, 0xFF);
    SDLTest_DrawString(screen, LETTER, top + 1, text);
}

static void draw_hint(const sdl_window *sdl, const char *text)
{
    int top = sdl->shared.height / 2 - LINE_PITCH - 2;
    for (const char *c = text; *c; c++) top -= *c == '\n' ? LINE_PITCH : 0;
    for (; *text; top += LINE_PITCH) {
        const size_t length = strcspn(text, "\n");
        char line[LINE_SIZE];
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        draw_line_of_text(sdl->shared.screen, top, line);
        text += length + (text[length] == '\n');
    }
}

/* The font reads better at twice its height. */
static void draw_text(const sdl_window *sdl)
{
    SDL_RenderSetScale(sdl->shared.screen, 1, 2);
    SDL_SetRenderDrawBlendMode(sdl->shared.screen, SDL_BLENDMODE_BLEND);
    for (int i = 0; i < sdl->line_count; i++) draw_line_of_text(sdl->shared.screen, 2 + i * LINE_PITCH, sdl->lines[i]);
    if (sdl->shared.hint) draw_hint(sdl, sdl->shared.hint);
    SDL_RenderSetScale(sdl->shared.screen, 1, 1);
}

void window_show(window *w, const carom_world *world)
{
    sdl_window *const sdl = (sdl_window *)w;
    sdl->is_picture_fresh &= w->is_idle;
    if (!sdl->is_picture_fresh && (now() < sdl->next_tick || now() > sdl->last_picture + MAX_FRAME_INTERVAL)) {
        draw_world(sdl, world);
        draw_text(sdl);
        if (w->draw_overlay) w->draw_overlay(w->overlay);
        SDL_RenderPresent(sdl->shared.screen);
        sdl->last_picture = now();
        sdl->is_picture_fresh = true;
    }
    sdl->line_count = 0;
    sdl->moving.stroke_count = 0;
}
