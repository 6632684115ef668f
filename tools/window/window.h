/* A window on a world, for the viewer and the demos. A program runs one loop:
 *
 *     while (window_tick(w)) { read the input; step the world; window_show(w, world); }
 */
#ifndef CAROM_WINDOW_WINDOW_H
#define CAROM_WINDOW_WINDOW_H

#include "render/framing.h"
#include "render/render.h"

#include <SDL_keycode.h>

#define WINDOW_TICK_SECONDS (1.0f / 60)

typedef struct window_input {
    SDL_Keycode key;            /* that went down in this tick, or 0; the arrows repeat */
    bool clicked, released;     /* the left button, in this tick */
    bool left_held, other_held; /* buttons */
    int x, y, moved_x, moved_y; /* the pointer, in pixels */
    int wheel;                  /* notches away from the user */
} window_input;

typedef struct window {
    window_input input;
    int width, height;
    struct SDL_Renderer *screen; /* for an overlay */

    /* The program sets these. */
    const char *title;
    camera camera;
    visual_list visuals;  /* drawn in place of the colliders, unless it is empty */
    shape_painter *paint; /* may be NULL */
    uint32_t extras;      /* DRAW_ flags for what is drawn beside the shapes */
    const char *hint;     /* lines on the controls, along the bottom; may be NULL */
    bool cuts_occluders, has_grid, has_sky;
    bool is_idle;                        /* only input changes the picture, so it need not be drawn again without any */
    void (*draw_overlay)(void *overlay); /* last, over the picture and the text; may be NULL */
    void *overlay;
} window;

/* Says on stderr why, if it returns NULL. */
window *window_open(const char *title, bool is_resizable);
/* Returns false if drawing failed, which it has reported. */
bool window_close(window *w);

/* Waits for the next tick and takes its input. False once the user has closed the window, or pressed Escape. */
bool window_tick(window *w);
bool window_key_is_held(SDL_Keycode key);

/* From the eye through the pointer, and far beyond the camera's target. */
carom_ray window_pointer_ray(const window *w);
/* Where that ray meets a plane. False if it does not. */
bool window_pointer_on_plane(const window *w, carom_pos point, carom_vec3 normal, carom_pos *met);

/* These add to the next picture. Text runs down from the top left, one line per call. The status is a line too, and
 * also goes into the title. */
void window_print(window *w, const char *format, ...) __attribute__((format(printf, 2, 3)));
void window_status(window *w, const char *format, ...) __attribute__((format(printf, 2, 3)));
void window_draw(window *w, stroke added);

/* Draws the world. On a slow machine it leaves out some pictures, so that the ticks keep time. */
void window_show(window *w, const carom_world *world);

#endif
