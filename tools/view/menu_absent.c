/* Stands in for the menu in a build without Dear ImGui. */
#include "view/menu.h"

menu *menu_open(struct SDL_Renderer *screen, const char *const *scene_names, size_t scene_count)
{
    (void)screen, (void)scene_names, (void)scene_count;
    return NULL;
}

void menu_close(menu *m) { (void)m; }

bool menu_update(menu *m, menu_input input, menu_settings *settings)
{
    (void)m, (void)input, (void)settings;
    return false;
}

void menu_draw(void *shown) { (void)shown; }
