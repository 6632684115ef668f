#include "reference/vehicle.h"

static double friction_at(ref_slip_curve curve, double slip)
{
    const double fall = fmin(fmax((slip - curve.peak_slip) / (curve.sliding_slip - curve.peak_slip), 0), 1);
    return curve.peak_friction + fall * (curve.sliding_friction - curve.peak_friction);
}

/* The force over the load. Each part is in proportion to its slip, if that is within the friction ellipse. Otherwise
 * bisection finds the point of the ellipse at which the slip that is left over is normal to it. */
static ref_vec grip(const ref_quarter_car *car)
{
    const double along = 1 - car->spin * car->radius / car->velocity.z, across = car->velocity.x / car->velocity.z;
    const double slip = hypot(along, across), a = friction_at(car->along, slip), b = friction_at(car->across, slip);
    double low = 0, high = (a + b) * slip, z = 0, x = 0;
    for (int i = 0; i < 24; i++) {
        const double t = i ? (low + high) / 2 : 0;
        z = a * along / (a * car->along.peak_slip + t);
        x = b * across / (b * car->across.peak_slip + t);
        const int is_outside = z * z + x * x > 1;
        if (!is_outside && i == 0) break;
        *(is_outside ? &low : &high) = t;
    }
    return (ref_vec){-b * x, 1, -a * z};
}

ref_quarter_car ref_advance_quarter_car(ref_quarter_car car, double time)
{
    enum { STEPS = 1000 };
    const double h = time / STEPS;
    for (int step = 0; step < STEPS; step++) {
        const double load = fmax(car.stiffness * (car.compression + car.preload) - car.damping * car.velocity.y, 0);
        const ref_vec force = ref_scale(grip(&car), load);
        car.velocity = ref_add_scaled(car.velocity, force, h / car.mass);
        car.velocity.y -= h * car.gravity;
        car.compression -= h * car.velocity.y;
        car.spin = fmax(car.spin + h * (car.drive_torque - car.brake_torque - force.z * car.radius) / car.inertia, 0);
    }
    return car;
}
