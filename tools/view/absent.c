/* Stands in for the viewer in a build without SDL2. */
#include "view/view.h"

bool view_scene(scene *s, const scene_recipe *recipe, scene_options options, float dt, uint32_t pause_step)
{
    (void)recipe, (void)options, (void)dt, (void)pause_step;
    scene_fail(s, "this carom was built without SDL2, so it has no viewer");
    return false;
}
