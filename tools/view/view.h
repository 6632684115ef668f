/* `carom view`: a scene in a window. docs/viewing.md lists its controls. */
#ifndef CAROM_VIEW_VIEW_H
#define CAROM_VIEW_VIEW_H

#include "scenes/scene.h"

#define VIEW_NEVER_PAUSE UINT32_MAX

/* Runs until the window is closed. The scene is the recipe's. The viewer may replace its world with one made from these
 * options, or open another scene in its place. Returns false if the scene failed, or if the window did, which it has
 * then reported. */
bool view_scene(scene *s, const scene_recipe *recipe, scene_options options, float dt, uint32_t pause_step);

#endif
