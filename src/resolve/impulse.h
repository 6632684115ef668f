/* The impulse of one contact a lane, with restitution and friction. docs/resolver.md derives it, in these symbols. */
#ifndef CAROM_RESOLVE_IMPULSE_H
#define CAROM_RESOLVE_IMPULSE_H

#include "simd/matrix.h"
#include "simd/vec2.h"

#include <carom/resolve.h>

/* The share of a contact's inverse mass, summed over three axes, that may be only rounding: about 8 ulps. */
#define CRM_ROUNDING_SHARE 1e-6f

typedef struct impact_body {
    wide_vec3 linear_velocity, angular_velocity, arm, inverse_mass;
    wide_symmetric inverse_inertia;
} impact_body;

typedef struct impact {
    impact_body a, b;
    wide_axes basis; /* z is the normal */
    wide restitution, friction;
} impact;

typedef struct wide_symmetric2 {
    wide xx, yy, xy;
} wide_symmetric2;

WIDE_INLINE wide_vec2 wide_symmetric2_times(wide_symmetric2 m, wide_vec2 v)
{
    return (wide_vec2){wide_vec2_dot((wide_vec2){m.xx, m.xy}, v), wide_vec2_dot((wide_vec2){m.xy, m.yy}, v)};
}

/* For a normal that is nearly unit, one Newton step for 1 / length is enough. */
WIDE_INLINE wide unit_correction(wide length_squared)
{
    return wide_sub(wide_splat(1.5f), wide_times(length_squared, 0.5f));
}

WIDE_INLINE wide_vec3 exactly_unit(wide_vec3 n) { return wide_scale(n, unit_correction(wide_length_squared(n))); }

/* Whether an inverse mass k along the normal is more than nothing, beside the total over three axes. */
WIDE_INLINE wide_mask can_move(wide k, wide total)
{
    return wide_greater(k, wide_max(wide_times(total, CRM_ROUNDING_SHARE), wide_splat(1 / CAROM_RESOLVE_MAX_INVERSE)));
}

WIDE_INLINE wide_vec3 point_velocity(const impact_body *body)
{
    return wide_vec3_add(body->linear_velocity, wide_cross(body->angular_velocity, body->arm));
}

/* u: the velocity of b's contact point as seen from a's. */
WIDE_INLINE wide_vec3 relative_velocity(const impact_body *a, const impact_body *b)
{
    return wide_vec3_sub(point_velocity(b), point_velocity(a));
}

/* The products p.i . q.j of two sets of three vectors, where those are known to be symmetric. */
WIDE_INLINE wide_symmetric products_of(wide_axes p, wide_axes q)
{
    return (wide_symmetric){wide_dot(p.x, q.x), wide_dot(p.y, q.y), wide_dot(p.z, q.z),
                            wide_dot(p.x, q.y), wide_dot(p.x, q.z), wide_dot(p.y, q.z)};
}

/* What a unit impulse along each axis of the basis does to one body. */
typedef struct turning {
    wide_axes spin;   /* the change of its angular velocity */
    wide_symmetric k; /* and so of its contact point's velocity, in the basis */
} turning;

WIDE_INLINE turning turning_of(const impact_body *body, wide_axes basis)
{
    const wide_symmetric inverse = body->inverse_inertia;
    const wide_axes lever = {wide_cross(body->arm, basis.x), wide_cross(body->arm, basis.y),
                             wide_cross(body->arm, basis.z)};
    const wide_axes spin = {wide_symmetric_times(inverse, lever.x), wide_symmetric_times(inverse, lever.y),
                            wide_symmetric_times(inverse, lever.z)};
    return (turning){spin, products_of(lever, spin)};
}

WIDE_INLINE wide_symmetric sliding_of(wide_vec3 inverse_mass, wide_axes basis)
{
    return products_of(basis, (wide_axes){wide_vec3_mul(inverse_mass, basis.x), wide_vec3_mul(inverse_mass, basis.y),
                                          wide_vec3_mul(inverse_mass, basis.z)});
}

/* The tangent plane's problem, once the normal impulse is set to keep the law of restitution whatever friction does.
 * Impulses are multiplied by k here, which makes them speeds and keeps any mass within a float's range. */
typedef struct friction_problem {
    wide_vec2 coupling;       /* c: a friction impulse f takes c . f from the normal impulse */
    wide_symmetric2 response; /* S: and adds S f to the slip */
    wide_vec2 slip;           /* s: after a bounce without friction */
    wide bounce;              /* j: the normal impulse of that bounce */
    wide parting;             /* e times the closing speed */
    wide loss;                /* twice the energy that the bounce loses */
    wide mu;
} friction_problem;

/* Coulomb's law asks for f = -(S + g)^-1 s, with g = 0 if that sticks within the cone, and otherwise the g that puts f
 * on the cone. This takes one Newton step for g from 0: exact for sticking, for fast sliding and for round bodies. */
WIDE_INLINE wide_vec2 friction_direction(const friction_problem *p)
{
    const wide_symmetric2 m = p->response, adjugate = {m.yy, m.xx, wide_neg(m.xy)};
    const wide determinant = wide_sub(wide_mul(m.xx, m.yy), wide_square(m.xy));
    const wide speed = wide_sqrt(wide_vec2_dot(p->slip, p->slip));
    const wide_vec2 against = wide_vec2_scale(p->slip, wide_neg(wide_inverse_or_zero(speed)));

    /* Sticking takes an impulse of stick * speed / determinant. */
    const wide_vec2 stick = wide_symmetric2_times(adjugate, against);
    const wide stick_squared = wide_vec2_dot(stick, stick), grip = wide_mul(p->mu, p->bounce);
    const wide demand = wide_add_product(wide_sqrt(stick_squared), p->mu, wide_vec2_dot(p->coupling, stick));
    const wide excess = wide_max(wide_sub_product(wide_mul(speed, demand), grip, determinant), wide_zero());
    const wide slope = wide_mul(grip, wide_vec2_dot(stick, wide_symmetric2_times(adjugate, stick)));

    /* Past this g, which also stands in for 0 / 0, friction is simply against the slip. */
    const wide g = wide_min(wide_div(wide_mul(excess, stick_squared), wide_abs(slope)), wide_splat(1e15f));
    const wide_vec2 direction = wide_vec2_add_scaled(stick, against, g);
    return wide_vec2_scale(direction, wide_inverse_or_zero(wide_sqrt(wide_vec2_dot(direction, direction))));
}

/* The least of three impulses along the direction: the one that stops the slip, the one past which the contact would
 * gain energy, and the one on the cone. */
WIDE_INLINE wide friction_size(const friction_problem *p, wide_vec2 direction)
{
    const wide response = wide_vec2_dot(direction, wide_symmetric2_times(p->response, direction));
    const wide coupling = wide_vec2_dot(direction, p->coupling);
    const wide to_stop = wide_neg(wide_vec2_dot(direction, p->slip));
    const wide drain = wide_add_product(to_stop, coupling, p->parting);
    const wide to_gain = wide_add(drain, wide_sqrt(wide_add_product(wide_square(drain), response, p->loss)));
    const wide size = wide_mul(wide_max(wide_min(to_stop, to_gain), wide_zero()), wide_inverse_or_zero(response));

    const wide grip = wide_mul(p->mu, p->bounce), demand = wide_add_product(wide_one(), p->mu, coupling);
    return wide_select(wide_greater(wide_mul(size, demand), grip), wide_div(grip, demand), size);
}

/* The impulse on b, from the contact's inverse mass matrix and relative velocity. All three are in the basis. */
WIDE_INLINE wide_vec3 impulse_in_basis(wide_symmetric k, wide_vec3 u, wide restitution, wide friction)
{
    const wide closing = wide_max(wide_neg(u.z), wide_zero()), total = wide_add(wide_add(k.xx, k.yy), k.zz);
    const wide_mask acts = wide_and(wide_less(u.z, wide_zero()), can_move(k.zz, total));
    const wide mass = wide_keep(acts, wide_div(wide_one(), k.zz));
    const wide parting = wide_mul(restitution, closing), bounce = wide_add(closing, parting);

    /* Locked axes make S singular, so it gets a floor just above its rounding. */
    const wide least = wide_times(total, CRM_ROUNDING_SHARE);
    const wide_vec2 c = wide_vec2_scale((wide_vec2){k.xz, k.yz}, mass);
    const friction_problem problem = {
        .coupling = c,
        .response = {wide_mul(wide_add(wide_sub_product(k.xx, c.x, k.xz), least), mass),
                     wide_mul(wide_add(wide_sub_product(k.yy, c.y, k.yz), least), mass),
                     wide_mul(wide_sub_product(k.xy, c.x, k.yz), mass)},
        .slip = wide_vec2_add_scaled((wide_vec2){u.x, u.y}, c, bounce),
        .bounce = bounce,
        .parting = parting,
        .loss = wide_mul(wide_sub(closing, parting), bounce),
        .mu = friction,
    };
    const wide_vec2 direction = friction_direction(&problem);
    const wide_vec2 f = wide_vec2_scale(direction, friction_size(&problem, direction));
    return wide_scale((wide_vec3){f.x, f.y, wide_sub(bounce, wide_vec2_dot(c, f))}, mass);
}

/* Changes both bodies' velocities, and returns the impulse on b in the world's axes. */
WIDE_INLINE wide_vec3 resolve_impact(impact *contact)
{
    impact_body *const a = &contact->a, *const b = &contact->b;
    const wide_axes basis = contact->basis;
    const turning turn_a = turning_of(a, basis), turn_b = turning_of(b, basis);
    const wide_symmetric k = wide_symmetric_add(sliding_of(wide_vec3_add(a->inverse_mass, b->inverse_mass), basis),
                                                wide_symmetric_add(turn_a.k, turn_b.k));
    const wide_vec3 u = wide_into_axes(basis, relative_velocity(a, b));
    const wide_vec3 local = impulse_in_basis(k, u, contact->restitution, contact->friction);
    const wide_vec3 impulse = wide_out_of_axes(basis, local);

    a->linear_velocity = wide_vec3_sub(a->linear_velocity, wide_vec3_mul(a->inverse_mass, impulse));
    b->linear_velocity = wide_vec3_add(b->linear_velocity, wide_vec3_mul(b->inverse_mass, impulse));
    a->angular_velocity = wide_vec3_sub(a->angular_velocity, wide_out_of_axes(turn_a.spin, local));
    b->angular_velocity = wide_vec3_add(b->angular_velocity, wide_out_of_axes(turn_b.spin, local));
    return impulse;
}

#endif
