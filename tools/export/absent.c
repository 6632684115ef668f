/* The writers whose libraries the build did not find. */
#include "export/export.h"

#ifdef CAROM_LACKS_GLB
static void refuse_glb(export_job *job) { scene_fail(job->scene, "this carom was built without Jansson and Nettle"); }
const export_writer export_glb = {.begin = refuse_glb};
#endif

#ifdef CAROM_LACKS_PNG
static void refuse_png(export_job *job) { scene_fail(job->scene, "this carom was built without libpng"); }
const export_writer export_png = {.begin = refuse_png};
#endif

#ifdef CAROM_LACKS_GIF
static void refuse_gif(export_job *job) { scene_fail(job->scene, "this carom was built without giflib"); }
const export_writer export_gif = {.begin = refuse_gif};
#endif
