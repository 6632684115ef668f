#include "reference/motion.h"

/* A step of the integration lasts no longer than the first (s), and turns by no more than the second (rad). */
static const double longest_step = 0.01, widest_turn = 0.02;

static ref_vec angular_momentum(const ref_body *body, ref_vec spin)
{
    const ref_vec own = ref_unrotate(body->shape.rotation, spin), moments = body->moments;
    return ref_rotate(body->shape.rotation, (ref_vec){own.x * moments.x, own.y * moments.y, own.z * moments.z});
}

ref_vec ref_spin_from(const ref_body *body, ref_vec angular_impulse)
{
    if (body->is_planar) return (ref_vec){0, 0, angular_impulse.z / angular_momentum(body, (ref_vec){0, 0, 1}).z};
    const ref_vec own = ref_unrotate(body->shape.rotation, angular_impulse), moments = body->moments;
    return ref_rotate(body->shape.rotation, (ref_vec){own.x / moments.x, own.y / moments.y, own.z / moments.z});
}

typedef struct rates {
    ref_vec centre, velocity, spin;
    ref_quat rotation;
} rates;

static rates rates_of(const ref_body *body)
{
    const ref_vec w = body->spin, gyroscopic = ref_cross(w, angular_momentum(body, w));
    ref_vec acceleration = ref_scale(body->force, 1 / body->mass);
    if (body->is_planar) acceleration.z = 0;
    return (rates){
        .centre = body->velocity,
        .velocity = ref_sub(acceleration, ref_scale(body->velocity, body->linear_damping)),
        .spin = ref_sub(ref_spin_from(body, ref_sub(body->torque, gyroscopic)), ref_scale(w, body->angular_damping)),
        .rotation = ref_compose((ref_quat){w.x / 2, w.y / 2, w.z / 2, 0}, body->shape.rotation),
    };
}

static ref_body advanced(ref_body body, rates rate, double time)
{
    const ref_quat q = body.shape.rotation, dq = rate.rotation;
    body.shape.rotation = (ref_quat){q.x + time * dq.x, q.y + time * dq.y, q.z + time * dq.z, q.w + time * dq.w};
    body.shape.centre = ref_add(body.shape.centre, ref_scale(rate.centre, time));
    body.velocity = ref_add(body.velocity, ref_scale(rate.velocity, time));
    body.spin = ref_add(body.spin, ref_scale(rate.spin, time));
    return body;
}

static rates rates_after(ref_body body, rates rate, double time)
{
    body = advanced(body, rate, time);
    return rates_of(&body);
}

ref_body ref_fly(ref_body body, double time)
{
    const int steps = 1 + (int)(fabs(time) * fmax(1 / longest_step, ref_length(body.spin) / widest_turn));
    const double h = time / steps;
    for (int step = 0; step < steps; step++) {
        const rates k1 = rates_of(&body), k2 = rates_after(body, k1, h / 2);
        const rates k3 = rates_after(body, k2, h / 2), k4 = rates_after(body, k3, h);
        body = advanced(advanced(advanced(advanced(body, k1, h / 6), k2, h / 3), k3, h / 3), k4, h / 6);
    }
    return body;
}

double ref_extent_along(const ref_shape *shape, ref_vec direction)
{
    const ref_vec own = ref_unrotate(shape->rotation, direction);
    return ref_dot(shape->centre, direction) + shape->radius +
           ref_dot(shape->core, (ref_vec){fabs(own.x), fabs(own.y), fabs(own.z)});
}

double ref_gap(const ref_shape *a, const ref_shape *b)
{
    const double least_sine = 1e-6;
    return (a->radius > 0 ? ref_part(a, b, least_sine) : ref_part(b, a, least_sine)).separation;
}

static double swing_speed(const ref_body *body) { return ref_length(body->spin) * ref_length(body->shape.core); }

/* Each advance is too short for any two points to meet, at their present speeds. */
double ref_time_of_touch(ref_body a, ref_body b, double gap, double duration)
{
    const double close_enough = 1e-7; /* m */
    double time = 0;
    for (;;) {
        const double room = ref_gap(&a.shape, &b.shape) - gap;
        if (room < close_enough) return time;
        const double advance = room / (ref_length(ref_sub(a.velocity, b.velocity)) + swing_speed(&a) + swing_speed(&b));
        time += advance;
        if (time > duration) return INFINITY;
        a = ref_fly(a, advance);
        b = ref_fly(b, advance);
    }
}
