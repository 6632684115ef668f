/* Solving a tree of joints exactly, in linear time, by block Gaussian elimination from its leaves (Baraff, "Linear-Time
 * Dynamics using Lagrange Multipliers", 1996). A joint's child stands for everything on that side of it, as a 6 by 6
 * inverse mass W and a velocity v. With J the joint's Jacobian, and b its targets:
 *
 *     factor      J_c W_c J_c^T + J_p W_p J_p^T = L D L^T,    U = W_p J_p^T L^-T
 *                 W = W_p - U D^-1 U^T                        the parent, with the child folded in
 *     forward     y = D^-1 L^-1 (b - J v),    v = v_p + U y
 *     backward    x = L^-T (y - D^-1 U^T P)                   P is the impulse of the joints eliminated later
 *
 * Every joint writes a node of its own, and reads nodes that no other joint reads. So running a bundle again changes
 * nothing in the lanes whose inputs have not changed, and a revised joint needs new factors only from there to its
 * root. */
#ifndef CAROM_SOLVER_JOINTS_TREE_H
#define CAROM_SOLVER_JOINTS_TREE_H

#include "solver/joints/node_mass.h"
#include "solver/joints/passes.h"

/* The pivot's part of L. */
typedef struct pivot_lower {
    wide yx, zx, zy;
} pivot_lower;

/* L^-1 b, over the pivot's rows. */
WIDE_INLINE wide_vec3 substitute_in_pivot(const joint_bundle *bundle, wide_vec3 b)
{
    const pivot_lower *const lower = (const pivot_lower *)bundle->lower;
    b.y = wide_sub_product(b.y, lower->yx, b.x);
    b.z = wide_sub_product(wide_sub_product(b.z, lower->zx, b.x), lower->zy, b.y);
    return b;
}

/* The first row of L after the pivot's. Each has the pivot's columns, and then one for each earlier live row. */
WIDE_INLINE wide *lower_after_pivot(const joint_bundle *bundle) { return bundle->lower + bundle->pivot_rows; }

#endif
