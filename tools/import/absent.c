/* Stands in for the reader when Jansson or Nettle is missing. */
#include "import/scene.h"

void gltf_build(scene *s)
{
    scene_fail(s, "this carom was built without glTF support, which needs Jansson and Nettle");
}
