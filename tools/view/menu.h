/* The viewer's menu of scenes and settings. It only edits values; the viewer applies them. */
#ifndef CAROM_VIEW_MENU_H
#define CAROM_VIEW_MENU_H

#include <carom/carom.h>

CAROM_BEGIN_DECLS

struct SDL_Renderer;

typedef struct menu menu;

typedef struct menu_settings {
    size_t scene;  /* an index into the names */
    float gravity; /* m/s^2, downwards */
    float dt;
    carom_backend backend;
    uint32_t thread_count;
    bool allows_sleep;
} menu_settings;

typedef struct menu_input {
    int width, height; /* of the window */
    int x, y, wheel;
    bool is_button_held;
} menu_input;

/* The names must outlive it. NULL if this build has no menu, or the renderer cannot draw one. */
menu *menu_open(struct SDL_Renderer *screen, const char *const *scene_names, size_t scene_count);
/* Before the window is closed. NULL is ignored. */
void menu_close(menu *m);

/* Call it once a tick. Returns whether the menu has taken the mouse. */
bool menu_update(menu *m, menu_input input, menu_settings *settings);
/* Draws a menu as it was last updated. */
void menu_draw(void *shown);

CAROM_END_DECLS

#endif
