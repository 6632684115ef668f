#include "narrowphase/contact/far_plane.h"

wide_vec3 WIDE_NAME(crm_centre_offset_to_plane)(const crm_bodies *bodies, wide_index a, wide_index b,
                                                wide_quat plane_rotation)
{
    const wide_vec3 up = wide_axes_of(plane_rotation).y;
    const wide_floats x = wide_to_array(up.x), y = wide_to_array(up.y), z = wide_to_array(up.z);
    wide_floats height;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const carom_pos from = bodies->position[a.of[lane]].at, to = bodies->position[b.of[lane]].at;
        height.of[lane] =
            (float)((to.x - from.x) * x.of[lane] + (to.y - from.y) * y.of[lane] + (to.z - from.z) * z.of[lane]);
    }
    const wide_vec3 angular_velocity = wide_read_motion(WIDE_AT(bodies->velocity, b.of)).angular;
    return wide_vec3_select(wide_vec3_equal(angular_velocity, wide_vec3_zero()), wide_scale(up, wide_load(height.of)),
                            wide_centre_offset(bodies, a, b));
}
