#include "solver/impacts/law.h"

#define CONVERGED 1e-5f /* of the normal impulse */

void WIDE_NAME(crm_find_contact_matrix)(const wide_contact_frame *frame, wide_contact_matrix *matrix)
{
    *matrix = contact_matrix_of(frame);
}

void WIDE_NAME(crm_solve_impact)(wide_impact *impact, wide_mask going, uint32_t max_iterations,
                                 wide_contact_vector *answer)
{
    wide mass[MAX_POINTS];
    for (size_t i = 0; i < impact->points; i++) {
        const wide_vec3 row = point_row(impact->point[i]);
        mass[i] = effective_mass_at_point(&impact->frame, wide_dot(row, wide_symmetric_times(impact->k.normal, row)),
                                          impact->point[i].gap);
    }
    const wide friction_mass = effective_mass_in_plane(impact->k.tangent),
               twist_mass = wide_inverse_or_zero(impact->k.tangent.zz);
    wide_contact_vector impulse = *answer;
    for (uint32_t iteration = 0; iteration < max_iterations && wide_any(going); iteration++) {
        wide_vec3 normal = velocity_after(impact, impulse).normal;
        wide twist_load = wide_zero(), moved = wide_zero();
        for (size_t i = 0; i < impact->points; i++) {
            wide_point *const point = &impact->point[i];
            const wide shortfall = wide_sub(impact->leaving_speed[i], at_lever(normal, point->lever_x, point->lever_y));
            const wide change = wide_max(wide_mul(mass[i], shortfall), wide_neg(point->impulse));
            point->impulse = wide_select(going, wide_add(point->impulse, change), point->impulse);
            normal = wide_add_scaled(normal, normal_change_by_point(&impact->k.normal, point->lever_x, point->lever_y),
                                     change);
            impulse.normal = wide_add_scaled(impulse.normal, point_row(*point), change);
            twist_load = wide_add_product(twist_load, point->impulse,
                                          wide_vec2_length((wide_vec2){point->lever_x, point->lever_y}));
            moved = wide_add(moved, wide_abs(change));
        }
        const wide_vec3 tangent = velocity_after(impact, impulse).tangent;
        wide_vec2 friction = {impulse.tangent.x, impulse.tangent.y};
        moved = wide_add(moved,
                         wide_vec2_length(solve_in_circle(&friction, (wide_vec2){tangent.x, tangent.y}, friction_mass,
                                                          wide_mul(impact->friction, impulse.normal.z))));
        impulse.tangent = (wide_vec3){friction.x, friction.y, impulse.tangent.z};
        solve_clamped(&impulse.tangent.z, velocity_after(impact, impulse).tangent.z, twist_mass,
                      wide_mul(impact->friction, twist_load));

        *answer = contact_vector_select(going, impulse, *answer);
        going = wide_and(going, wide_greater(moved, wide_times(impulse.normal.z, CONVERGED)));
    }
}
