/* The inverse mass W of a node: the symmetric 6 by 6 matrix that turns an impulse on it into a change of velocity.
 *
 *     W = | linear      coupling |
 *         | coupling^T  angular  |
 *
 * A lone body has no coupling, and a diagonal linear block. */
#ifndef CAROM_SOLVER_JOINTS_NODE_MASS_H
#define CAROM_SOLVER_JOINTS_NODE_MASS_H

#include "solver/joints/rows.h"

/* Six quads, in the order of a node's `inverse_mass`. */
typedef struct wide_node_mass {
    wide_inverse_mass body; /* the linear block's diagonal, and the angular block */
    /* Its own body's inverse mass and the trace of its inverse inertia, as if it had no axis locks. The rounding errors
     * of W are in proportion to these. */
    wide linear_scale, angular_scale;
    wide pass; /* of the active-set method, in which it was last folded */
    /* A lone body's ends here. */
    wide xy, xz, yz;    /* of the linear block */
    wide_axes coupling; /* by column */
} wide_node_mass;

enum { MASS_OFFSET = offsetof(crm_joint_node, inverse_mass), BODY_MASS_QUADS = 3, NODE_MASS_QUADS = 6 };
enum { PASS_QUAD = MASS_OFFSET + sizeof(float[BODY_MASS_QUADS - 1][4]) };

WIDE_INLINE void write_body_mass(wide_nodes nodes, const wide_inverse_mass *mass, wide linear_scale, wide angular_scale)
{
    const wide_symmetric *const m = &mass->angular;
    write_quads(nodes, MASS_OFFSET, BODY_MASS_QUADS,
                (const wide_quad[]){wide_quad_of(mass->linear, m->xx),
                                    {m->yy, m->zz, m->xy, m->xz},
                                    {m->yz, linear_scale, angular_scale, wide_zero()}});
}

/* An exact solve reads a body's mass as it reads any node's. */
WIDE_INLINE void clear_coupling(wide_nodes nodes)
{
    clear_quads(nodes, MASS_OFFSET + sizeof(float[BODY_MASS_QUADS][4]), NODE_MASS_QUADS - BODY_MASS_QUADS);
}

WIDE_INLINE void read_body_mass(wide_nodes nodes, wide_inverse_mass *mass, wide *linear_scale, wide *angular_scale)
{
    wide_quad q[BODY_MASS_QUADS];
    read_quads(nodes, MASS_OFFSET, BODY_MASS_QUADS, q);
    *mass = (wide_inverse_mass){wide_xyz(q[0]), {q[0].w, q[1].x, q[1].y, q[1].z, q[1].w, q[2].x}};
    *linear_scale = q[2].y;
    *angular_scale = q[2].z;
}

/* The lanes in which one of the bundle's two inputs has that `pass`. */
WIDE_INLINE wide_mask has_input_from(const crm_joint_system *system, uint32_t index, float pass)
{
    wide_mask has_any = wide_false();
    WIDE_NO_UNROLL
    for (size_t side = 0; side < 2; side++) {
        wide_quad quad;
        read_quads(nodes_at(system, &lanes_at(system, index)->inputs[side]), PASS_QUAD, 1, &quad);
        has_any = wide_or(has_any, wide_equal(quad.w, wide_splat(pass)));
    }
    return has_any;
}

WIDE_INLINE const wide_node_mass *read_node_mass(wide_nodes nodes, wide_node_mass *scratch)
{
    return open_quads(nodes, MASS_OFFSET, NODE_MASS_QUADS, scratch);
}

WIDE_INLINE wide_symmetric linear_block(const wide_node_mass *mass)
{
    return (wide_symmetric){
        mass->body.linear.x, mass->body.linear.y, mass->body.linear.z, mass->xy, mass->xz, mass->yz};
}

WIDE_INLINE wide_vec3 column_of(const wide_symmetric *m, size_t axis)
{
    return axis == 0   ? (wide_vec3){m->xx, m->xy, m->xz}
           : axis == 1 ? (wide_vec3){m->xy, m->yy, m->yz}
                       : (wide_vec3){m->xz, m->yz, m->zz};
}

WIDE_INLINE wide_motion angular_column(const wide_node_mass *mass, size_t axis)
{
    const wide_axes *const coupling = &mass->coupling;
    return (wide_motion){axis == 0   ? coupling->x
                         : axis == 1 ? coupling->y
                                     : coupling->z,
                         column_of(&mass->body.angular, axis)};
}

/* The response to a unit impulse along one of the world's axes at the arm, which needs only three of W's columns. */
WIDE_INLINE wide_motion pivot_response(const wide_node_mass *mass, wide_vec3 arm, size_t axis)
{
    const size_t next = (axis + 1) % 3, last = (axis + 2) % 3;
    const wide_axes *const coupling = &mass->coupling;
    const wide_symmetric linear = linear_block(mass);
    const wide_motion at_centre = {
        column_of(&linear, axis),
        {component(coupling->x, axis), component(coupling->y, axis), component(coupling->z, axis)}};
    return motion_sub_scaled(motion_add_scaled(at_centre, angular_column(mass, next), component(arm, last)),
                             angular_column(mass, last), component(arm, next));
}

/* The angular part of that, for a lone body. */
WIDE_INLINE wide_vec3 lone_spin(const wide_inverse_mass *mass, wide_vec3 arm, size_t axis)
{
    const size_t next = (axis + 1) % 3, last = (axis + 2) % 3;
    return wide_sub_scaled(wide_scale(column_of(&mass->angular, next), component(arm, last)),
                           column_of(&mass->angular, last), component(arm, next));
}

WIDE_INLINE wide_vec3 add_along(wide_vec3 a, size_t axis, wide amount)
{
    wide *const along = axis == 0 ? &a.x : axis == 1 ? &a.y : &a.z;
    *along = wide_add(*along, amount);
    return a;
}

WIDE_INLINE wide_motion angular_response(const wide_node_mass *mass, wide_vec3 impulse)
{
    return (wide_motion){wide_out_of_axes(mass->coupling, impulse), wide_symmetric_times(mass->body.angular, impulse)};
}

WIDE_INLINE wide_motion response_to(const wide_node_mass *mass, wide_motion impulse)
{
    const wide_motion to_linear = {wide_symmetric_times(linear_block(mass), impulse.linear),
                                   wide_into_axes(mass->coupling, impulse.linear)};
    return wide_motion_add(to_linear, angular_response(mass, impulse.angular));
}

/* A row that others already hold has a pivot of zero, or of rounding error. This much is added to every pivot. Since
 * each solve is for the change from the warm start, that slows convergence a little, but makes no joint soft. */
typedef struct regularisation {
    wide pivot, angular;
    wide linear_scale[2], angular_scale[2];
} regularisation;

WIDE_INLINE void find_regularisation(const joint_bundle *bundle, regularisation *amounts)
{
    amounts->pivot =
        wide_mul(wide_add(amounts->linear_scale[CHILD], amounts->linear_scale[PARENT]), bundle->work->compliance);
    amounts->angular =
        wide_times(wide_add(amounts->angular_scale[CHILD], amounts->angular_scale[PARENT]), CRM_JOINT_REGULARISATION);
}

WIDE_INLINE wide regularisation_of(const joint_bundle *bundle, size_t row, const regularisation *amounts)
{
    if (row < bundle->pivot_rows) return amounts->pivot;
    if (is_angular(bundle, row)) return amounts->angular;
    wide sum = wide_zero();
    for (size_t side = 0; side < 2; side++) {
        const wide_motion *const jacobian = &general_of(bundle, row)->of[side];
        sum = wide_add_product(sum, amounts->linear_scale[side], wide_length_squared(jacobian->linear));
    }
    return wide_mul(sum, bundle->work->compliance);
}

/* Rows that fight, as in a loop that does not quite fit, would wind up their impulses without end. So a row gives way
 * at this velocity per unit of impulse. A motor or friction, which must not creep, gives way only if its pivot is
 * nearly all regularisation. */
WIDE_INLINE wide leak_of(const joint_bundle *bundle, size_t row, wide softness, wide inverse_pivot)
{
    if (bundle->layout->rows[row].law <= CRM_LIMIT)
        return wide_mul(softness, wide_select(bundle->head->may_be_redundant, wide_splat(0.3f), wide_splat(0.1f)));
    return wide_mul(wide_times(softness, 0.1f), wide_mul(softness, inverse_pivot));
}

#endif
