/* The law of an impact, one per lane: Newton's restitution at each point, and Coulomb friction at their centre.
 * One point has the closed form of point_law.h. Several are iterated. */
#ifndef CAROM_SOLVER_IMPACTS_LAW_H
#define CAROM_SOLVER_IMPACTS_LAW_H

#include "solver/contact_frame.h"
#include "solver/impacts/point_law.h"

typedef struct wide_impact {
    wide_contact_frame frame;
    wide_contact_matrix k; /* the inverse effective mass, J M^-1 J^T */
    wide_point point[MAX_POINTS];
    size_t points;
    wide leaving_speed[MAX_POINTS];
    wide friction;
    wide_contact_vector before;
} wide_impact;

WIDE_INLINE wide_contact_vector velocity_after(const wide_impact *impact, wide_contact_vector impulse)
{
    const wide_contact_matrix *const k = &impact->k;
    return (wide_contact_vector){
        wide_vec3_add(impact->before.normal, wide_vec3_add(wide_symmetric_times(k->normal, impulse.normal),
                                                           wide_out_of_axes(k->tangent_by_normal, impulse.tangent))),
        wide_vec3_add(impact->before.tangent, wide_vec3_add(wide_symmetric_times(k->tangent, impulse.tangent),
                                                            wide_into_axes(k->tangent_by_normal, impulse.normal))),
    };
}

WIDE_INLINE wide_contact_vector contact_vector_select(wide_mask mask, wide_contact_vector a, wide_contact_vector b)
{
    return (wide_contact_vector){wide_vec3_select(mask, a.normal, b.normal),
                                 wide_vec3_select(mask, a.tangent, b.tangent)};
}

WIDE_INLINE wide_vec3 point_row(wide_point point) { return (wide_vec3){point.lever_x, point.lever_y, wide_one()}; }

/* A lone point is the first, and has no lever. */
WIDE_INLINE wide_mask has_several_points(const wide_impact *impact)
{
    wide_mask several = wide_false();
    for (size_t i = 1; i < impact->points; i++) several = wide_or(several, is_present(impact->point[i].gap));
    return several;
}

WIDE_INLINE wide_contact_vector solve_lone_point(const wide_impact *impact, wide restitution)
{
    const wide_contact_matrix *const m = &impact->k;
    const wide_symmetric k = {
        m->tangent.xx, m->tangent.yy, m->normal.zz, m->tangent.xy, m->tangent_by_normal.x.z, m->tangent_by_normal.y.z};
    const wide_vec3 u = {impact->before.tangent.x, impact->before.tangent.y, impact->before.normal.z};
    const wide zero = wide_zero(), mass = effective_mass_at_point(&impact->frame, k.zz, impact->point[0].gap);
    const wide_vec3 impulse = point_impulse(k, wide_greater(mass, zero), u, restitution, impact->friction);
    return (wide_contact_vector){{zero, zero, impulse.z}, {impulse.x, impulse.y, zero}};
}

/* Newton's law for each point: it leaves at the restitution times the speed at which it came. */
WIDE_INLINE void set_restitution(wide_impact *impact, wide restitution)
{
    for (size_t i = 0; i < impact->points; i++) {
        const wide speed = at_lever(impact->before.normal, impact->point[i].lever_x, impact->point[i].lever_y);
        impact->leaving_speed[i] = wide_mul(restitution, wide_max(wide_neg(speed), wide_zero()));
    }
}

/* The same impulse at every point. That is the answer for a level landing, which taking the points in turn would only
 * approach, and slowly for a tall body. */
WIDE_INLINE wide_vec3 share_evenly(wide_impact *impact)
{
    wide_vec3 row = wide_vec3_zero();
    wide shortfall = wide_zero();
    for (size_t i = 0; i < impact->points; i++) {
        const wide_point point = impact->point[i];
        const wide_mask present = is_present(point.gap);
        row = wide_vec3_add(row, wide_vec3_keep(present, point_row(point)));
        shortfall = wide_add(shortfall, wide_keep(present, impact->leaving_speed[i]));
    }
    shortfall = wide_sub(shortfall, wide_dot(row, impact->before.normal));
    const wide mass = effective_mass_at_point(&impact->frame,
                                              wide_dot(row, wide_symmetric_times(impact->k.normal, row)), wide_zero());
    const wide each = wide_max(wide_mul(shortfall, mass), wide_zero());
    for (size_t i = 0; i < impact->points; i++)
        impact->point[i].impulse = wide_keep(is_present(impact->point[i].gap), each);
    return wide_scale(row, each);
}

/* contact_matrix_of, out of line. */
void WIDE_NAME(crm_find_contact_matrix)(const wide_contact_frame *frame, wide_contact_matrix *matrix);

/* Iterates from `answer`, which must agree with the points' own impulses. Lanes that are not `going` keep it. */
void WIDE_NAME(crm_solve_impact)(wide_impact *impact, wide_mask going, uint32_t max_iterations,
                                 wide_contact_vector *answer);

WIDE_INLINE wide power(wide_contact_vector impulse, wide_contact_vector rates)
{
    return wide_add(wide_dot(impulse.normal, rates.normal), wide_dot(impulse.tangent, rates.tangent));
}

/* An impulse J changes the energy by J . (before + after) / 2. With friction off the centre, Newton's law can make
 * that positive (Kane's example), so J is then shortened to where it is zero. */
WIDE_INLINE wide_contact_vector without_gain(const wide_impact *impact, wide_contact_vector impulse)
{
    const wide before = power(impulse, impact->before), after = power(impulse, velocity_after(impact, impulse));
    const wide break_even = wide_div(wide_times(before, -2), wide_sub(after, before));
    const wide scale = wide_select(wide_greater(wide_add(before, after), wide_zero()),
                                   wide_clamp(break_even, wide_zero(), wide_one()), wide_one());
    return (wide_contact_vector){wide_scale(impulse.normal, scale), wide_scale(impulse.tangent, scale)};
}

#endif
