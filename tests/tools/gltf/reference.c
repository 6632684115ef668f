/* `carom check FILE` compares a file's steps with the reference's. */
#include "../support.h"
#include "check/steps/steps.h"
#include "import/scene.h"

Test(gltf, files_agree_with_the_reference)
{
    static const char *const paths[] = {CAROM_SOURCE_ROOT "/tests/tools/data/lift.gltf",
                                        CAROM_SOURCE_ROOT "/tests/tools/data/swing.gltf",
                                        CAROM_SOURCE_ROOT "/tests/tools/data/yard.gltf"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        steps_case c = {.recipe = gltf_recipe(paths[i])};
        c.recipe.steps = 90;
        cr_expect_eq(check_steps(&c, SCENE_DEFAULT_OPTIONS, SCENE_STEP_SECONDS, NULL, stderr), STEPS_AGREE, "%s",
                     paths[i]);
    }
}
