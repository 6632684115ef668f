/* Buoyancy and drag, with one immersion per lane. With m the displaced mass, f the submerged fraction, and u the
 * velocity of the submerged part's centre through the fluid, the force there is
 *
 *     -m g - c u,   c = f drag |u| + m damping       along each of the shape's axes
 *
 * and spin is resisted alike. The pose is that of the middle of the substep, which makes the integrator's rule the
 * leapfrog, so bobbing gains no energy.
 *
 * Drag on a light body can stop it in less than a substep, and would then overshoot. The trace of M^-1 c bounds that
 * rate. Where it passes 1 / h, the body's whole acceleration is scaled down, which keeps its terminal velocity. */
#include "body/wide_collider.h"
#include "simd/trigonometry.h"
#include "solver/fluids/immersions.h"
#include "solver/fluids/submerged.h"

/* Waves fade out over this last part of the volume to go under. */
#define WAVE_FADE (1.0f / 16)

/* What one immersion does to its body. Two quads. */
typedef struct effect {
    carom_vec3 linear; /* m/s^2 */
    float rate;        /* of its drag, 1/s */
    carom_vec3 angular;
    float zero;
} effect;

typedef struct wide_effect {
    wide_motion acceleration;
    wide rate;
} wide_effect;

/* Adds a damper of this strength along one direction of motion. */
static void add_damper(const wide_inverse_mass *inverse_mass, const wide_motion *direction, const wide_motion *velocity,
                       const wide *strength, wide_effect *sum)
{
    const wide_motion response = wide_velocity_change(inverse_mass, direction->linear, direction->angular);
    const wide speed =
        wide_add(wide_dot(direction->linear, velocity->linear), wide_dot(direction->angular, velocity->angular));
    const wide mobility =
        wide_add(wide_dot(direction->linear, response.linear), wide_dot(direction->angular, response.angular));
    sum->acceleration = wide_motion_sub(sum->acceleration, wide_motion_scale(response, wide_mul(*strength, speed)));
    sum->rate = wide_add_product(sum->rate, *strength, mobility);
}

static void find_effects(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step, float h,
                         const crm_immersion *immersions, uint32_t count, effect effects[WIDE_LANES])
{
    wide_index lanes, rows, index;
    const carom_shape *shapes[WIDE_LANES];
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        lanes.of[lane] = min_u32(lane, count - 1);
        rows.of[lane] = immersions[lanes.of[lane]].row;
        index.of[lane] = immersions[lanes.of[lane]].collider;
        shapes[lane] = colliders->source[index.of[lane]].shape;
    }
    const wide_records records = WIDE_AT(immersions, lanes.of);
    const wide_quad up = wide_read(records, offsetof(crm_immersion, up)),
                    drag = wide_read(records, offsetof(crm_immersion, drag)),
                    angular_drag = wide_read(records, offsetof(crm_immersion, angular_drag)),
                    current = wide_read(records, offsetof(crm_immersion, current));
    wide_motion velocity = wide_read_motion(WIDE_AT(bodies->velocity, rows.of));
    const wide_motion moved = wide_motion_add(wide_read_motion(WIDE_AT(bodies->displacement, rows.of)),
                                              wide_motion_scale(velocity, wide_splat(0.5f * h)));
    const wide_vec3 angle = wide_vec3_sub(moved.angular, wide_xyz(wide_read(WIDE_AT(bodies->checkpoint, rows.of), 0)));
    const wide_placement shape = wide_rotate_placement(
        wide_read_placement(colliders, index),
        wide_quat_mul(wide_quat_from_rotation_vector(angle), wide_read(WIDE_AT(bodies->rotation, rows.of), 0)));
    const wide_axes axes = wide_axes_of(shape.rotation);
    const wide_quad plane =
        wide_quad_of(wide_into_axes(axes, wide_xyz(up)),
                     wide_sub(up.w, wide_dot(wide_xyz(up), wide_vec3_add(moved.linear, shape.offset))));
    wide_quad part;
    WIDE_NAME(crm_submerge)(shapes, &plane, &part);

    const wide_vec3 arm = wide_vec3_add(shape.offset, wide_out_of_axes(axes, wide_xyz(part)));
    const wide mass = wide_mul(drag.w, part.w);
    const wide_vec3 lift = wide_scale(wide_vec3_splat(step->gravity), wide_neg(wide_mul(mass, current.w)));
    const wide_inverse_mass inverse_mass = wide_read_inverse_mass(WIDE_AT(bodies->inverse_mass, rows.of));
    wide_effect sum = {wide_velocity_change(&inverse_mass, lift, wide_cross(arm, lift)), wide_zero()};

    velocity.linear = wide_vec3_sub(velocity.linear, wide_xyz(current));
    const wide waves = wide_mul(wide_mul(mass, angular_drag.w),
                                wide_min(wide_times(wide_sub(wide_one(), part.w), 1 / WAVE_FADE), wide_one()));
    const wide_vec3 half = wide_vec3_add(shape.core, wide_vec3_all(shape.radius)), squares = wide_vec3_mul(half, half);
    const wide_vec3 gyration =
        wide_scale(wide_vec3_sub(wide_vec3_all(wide_length_squared(half)), squares), wide_splat(1.0f / 3));
    const wide_vec3 sliding = wide_add_scaled(wide_vec3_all(waves), wide_xyz(drag),
                                              wide_mul(part.w, wide_length(wide_motion_at(velocity, arm))));
    const wide_vec3 turning = wide_add_scaled(wide_scale(gyration, waves), wide_xyz(angular_drag),
                                              wide_mul(part.w, wide_length(velocity.angular)));
    const wide_vec3 directions[] = {axes.x, axes.y, axes.z};
    const wide strengths[][2] = {{sliding.x, turning.x}, {sliding.y, turning.y}, {sliding.z, turning.z}};
    for (size_t i = 0; i < 3; i++) {
        add_damper(&inverse_mass, &(wide_motion){directions[i], wide_cross(arm, directions[i])}, &velocity,
                   &strengths[i][0], &sum);
        add_damper(&inverse_mass, &(wide_motion){wide_vec3_zero(), directions[i]}, &velocity, &strengths[i][1], &sum);
    }
    wide_write(WIDE_FROM(effects, 0), offsetof(effect, linear), wide_quad_of(sum.acceleration.linear, sum.rate));
    wide_write(WIDE_FROM(effects, 0), offsetof(effect, angular), wide_quad_of(sum.acceleration.angular, wide_zero()));
}

/* A body's effects are summed in the order of the list, so the lane count makes no difference. */
static void apply(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step, float h,
                  const crm_immersion *immersions, uint32_t count)
{
    effect effects[WIDE_LANES], sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (i % WIDE_LANES == 0) find_effects(bodies, colliders, step, h, immersions + i, count - i, effects);
        const effect *const own = &effects[i % WIDE_LANES];
        sum = (effect){vec3_add(sum.linear, own->linear), sum.rate + own->rate, vec3_add(sum.angular, own->angular), 0};
        if (i + 1 < count && immersions[i + 1].row == immersions[i].row) continue;
        const crm_motion dry = immersions[i].dry_dv;
        const float scale = 1 / max_float(sum.rate * h, 1);
        bodies->external_dv[immersions[i].row] =
            (crm_motion){.linear = vec3_scale(vec3_add(dry.linear, vec3_scale(sum.linear, step->h)), scale),
                         .angular = vec3_scale(vec3_add(dry.angular, vec3_scale(sum.angular, step->h)), scale)};
        sum = (effect){0};
    }
}

static void submerge(const carom_shape *const *shapes, const crm_water_plane *planes, uint32_t count,
                     crm_submerged *parts)
{
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_quad plane = wide_read(WIDE_FROM(planes, first), 0);
        wide_quad part;
        WIDE_NAME(crm_submerge)(shapes + first, &plane, &part);
        wide_write(WIDE_FROM(parts, first), 0, part);
    }
}

const crm_fluid_kernels WIDE_NAME(crm_fluid_kernels) = {apply, submerge};
