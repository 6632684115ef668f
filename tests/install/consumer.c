/* A user's program, which CI builds against the installed library with the flags from pkg-config. */
#include <carom/carom.h>
#include <stdio.h>

int main(void)
{
    const carom_world_def world_def = carom_world_def_default();
    const carom_body_def body_def = carom_body_def_default();
    carom_world *world = NULL;
    carom_body_id body;
    carom_body_state state;
    const bool worked =
        carom_world_create(&world_def, &world) == CAROM_OK && carom_body_create(world, &body_def, &body) == CAROM_OK &&
        carom_world_step(world, 0.1f) == CAROM_OK && carom_body_get_state(world, body, &state) == CAROM_OK;
    carom_world_destroy(world);
    if (!worked) {
        fprintf(stderr, "%s\n", carom_last_error());
        return 1;
    }
    printf("Carom %s: a body falls at %g m/s after 0.1 s\n", carom_version(), -state.linear_velocity.y);
    return state.linear_velocity.y < -0.98f && state.linear_velocity.y > -0.982f ? 0 : 1;
}
