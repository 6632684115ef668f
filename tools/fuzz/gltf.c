/* Any bytes as a .gltf or .glb file. What opens is played for a moment, and written out again as a .glb. The scene is
 * read from memory, so no URI opens a file. */
#include "import/scene.h"

#include "export/export.h"
#include "fuzz/input.h"

#include <string.h>

static fuzz_input file;

static void build(scene *s) { gltf_build_from_memory(s, file.bytes, file.left); }

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static FILE *output;
    if (!output) output = tmpfile();
    REQUIRE(output != NULL);
    rewind(output);

    scene s;
    file = (fuzz_input){bytes, count};
    if (scene_open(&s, &(scene_recipe){.name = "input", .build = build}, SCENE_DEFAULT_OPTIONS)) {
        REQUIRE(s.body_count > 0);
        export_job job = {.scene = &s, .dt = SCENE_STEP_SECONDS, .file.stream = output};
        export_glb.begin(&job);
        if (scene_is_good(&s)) export_glb.step(&job);
        export_glb.finish(&job);
        if (s.script.before_step) s.script.before_step(&s, SCENE_STEP_SECONDS);
    }
    REQUIRE(!strchr(s.error, '\n'));
    scene_close(&s);
    return 0;
}
