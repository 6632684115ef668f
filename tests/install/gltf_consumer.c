/* A user's program, which CI builds as C and as C++ against an installed carom-gltf.
 * It plays the file that it is given for a second, and prints the hash that `carom run --hash` would. */
#include <carom/carom.h>
#include <carom/gltf.h>
#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    const float dt = 1.0f / 60;
    const carom_world_def def = carom_world_def_default();
    carom_world *world = NULL;
    carom_gltf *gltf = NULL;
    uint64_t hash = 0;
    if (argc != 2 || carom_world_create(&def, &world) != CAROM_OK) return 2;

    carom_status status = carom_gltf_load_file(world, argv[1], NULL, &gltf);
    for (int i = 0; i < 60 && status == CAROM_OK; i++) {
        status = carom_gltf_animate(world, gltf, i * (double)dt, dt);
        if (status == CAROM_OK) status = carom_world_step(world, dt);
    }
    if (status == CAROM_OK) status = carom_world_get_hash(world, &hash);
    if (status == CAROM_OK)
        printf("%016" PRIx64 "\n", hash);
    else
        fprintf(stderr, "%s: %s\n", carom_status_name(status), carom_gltf_last_error());
    carom_gltf_destroy(gltf);
    carom_world_destroy(world);
    return status != CAROM_OK;
}
