/* The search collides the pair at some time, and then steps to the earliest of:
 *
 *   - when one of the manifold's points would touch, at its present speed and acceleration. This is Newton's method,
 *     and finds the touch in two or three steps;
 *   - when the plane between the shapes could be crossed by more than a graze, by any part of either. This is Mirtich's
 * conservative advancement, and catches a corner that swings in from afar.
 *
 * Any shape pair's kernel serves, since all give a plane that parts the shapes. */
#include "narrowphase/sweep/screen.h"

/* A search that has not ended by then reports an impact with no speed where it stands, and goes on in a later round. */
enum { MAX_SEARCH_STEPS = 48 };

/* A turning shape can be found a little too late; the search then steps back, but not for ever. */
#define MAX_STEPS_BACK 3.0f

/* Speeds this much smaller than the bodies' own are rounding. */
#define SPEED_ROUNDING 0x1p-18f

/* The first t >= 0 at which gap + speed t + acceleration t^2 / 2 falls to zero, for gap >= 0. */
WIDE_INLINE wide time_to_close(wide gap, wide speed, wide acceleration)
{
    const wide discriminant = wide_sub_product(wide_square(speed), wide_add(acceleration, acceleration), gap);
    const wide root = wide_sqrt(wide_max(discriminant, wide_zero()));
    const wide_mask closing = wide_less(speed, wide_zero()), pulled = wide_less(acceleration, wide_zero());
    /* Each form of the root avoids cancellation on its own side. */
    const wide time = wide_div(wide_select(closing, wide_add(gap, gap), wide_add(speed, root)),
                               wide_select(closing, wide_sub(root, speed), wide_neg(acceleration)));
    const wide_mask happens = wide_or(wide_and(closing, wide_greater_equal(discriminant, wide_zero())), pulled);
    return wide_select(happens, time, wide_splat(INFINITY));
}

WIDE_INLINE wide speed_bound(wide_motion velocity, const wide_placement *shape)
{
    return wide_add_product(wide_length(velocity.linear), wide_length(velocity.angular),
                            wide_add(shape->max_extent, shape->radius));
}

/* What the manifold's points say. */
typedef struct outlook {
    wide closing; /* the fastest that a touching point closes; may be negative, or -infinity for none */
    wide least_gap;
    wide lateness;   /* how long ago the touching points that close fast began to */
    wide next_touch; /* how long until a point that does not touch does */
} outlook;

WIDE_INLINE outlook look_at_points(const wide_encounter *encounter, const wide_meeting *meeting, wide acceleration,
                                   wide impact_speed)
{
    outlook seen = {wide_splat(-INFINITY), wide_splat(CRM_NO_GAP), wide_zero(), wide_splat(INFINITY)};
    for (size_t i = 0; i < encounter->points; i++) {
        const wide gap = meeting->manifold.gap[i], speed = opening_speed(meeting, i), closing = wide_neg(speed);
        const wide_mask touching = wide_less_equal(gap, encounter->touch_gap);
        const wide_mask late =
            wide_and(wide_less(gap, wide_neg(encounter->touch_gap)), wide_greater(closing, impact_speed));
        /* A touching point comes back only if it leaves fast enough to bounce. */
        const wide_mask resting = wide_and(touching, wide_less_equal(speed, impact_speed));
        const wide touch = time_to_close(wide_max(gap, wide_zero()), speed, acceleration);
        seen.closing = wide_select(touching, wide_max(seen.closing, closing), seen.closing);
        seen.least_gap = wide_min(seen.least_gap, gap);
        seen.lateness = wide_max(seen.lateness, wide_keep(late, wide_div(gap, speed)));
        seen.next_touch =
            wide_select(wide_and_not(is_present(gap), resting), wide_min(seen.next_touch, touch), seen.next_touch);
    }
    return seen;
}

/* How far the plane between the shapes may close before the search must look again. */
WIDE_INLINE wide room_of(const wide_encounter *encounter, const wide_meeting *meeting, wide least_gap)
{
    /* Where the nearest features gave no point, Newton's method is blind, so stop at the plane itself. */
    const wide separation = meeting->manifold.separation;
    const wide_mask blind = wide_and(wide_greater(separation, encounter->touch_gap),
                                     wide_greater(least_gap, wide_add(separation, encounter->touch_gap)));
    /* A triangle gives no point while a neighbour is nearer, and creeping up on it would take many steps. */
    const wide_mask creeps = wide_and_not(blind, wide_has_flag(encounter->flags.of, CRM_PAIR_TRIANGLES));
    const wide graze = wide_keep(wide_not(creeps), wide_times(encounter->size, CRM_GRAZE_DEPTH));
    return wide_add(wide_max(separation, wide_zero()), graze);
}

/* The better of two bounds on the time to use up that room: with every turn at its worst, and that of approach.h. The
 * second holds up to a horizon, which is chosen so that its bend takes half of the room. */
WIDE_INLINE wide safe_advance(const wide_meeting *meeting, const wide_approach *approach, wide acceleration, wide room,
                              wide wanted)
{
    const wide swing = wide_add_product(wide_mul(wide_length(meeting->a.velocity.angular), meeting->shape_a.max_extent),
                                        wide_length(meeting->b.velocity.angular), meeting->shape_b.max_extent);
    const wide speed =
        wide_dot(meeting->manifold.normal, wide_vec3_sub(meeting->b.velocity.linear, meeting->a.velocity.linear));
    const wide at_worst = time_to_close(room, wide_sub(speed, swing), acceleration);
    const wide_mask falls_short = wide_and(wide_less(at_worst, wanted), wide_greater(swing, wide_zero()));
    if (!wide_any(falls_short)) return at_worst;

    const wide bend = wide_add(approach->bend, wide_times(wide_max(wide_neg(acceleration), wide_zero()), 0.5f));
    const wide horizon = wide_min(wide_sqrt(wide_div(room, wide_add(bend, bend))), wanted);
    wide closing;
    WIDE_NAME(crm_linear_closing)(approach, &horizon, &closing);
    const wide tight = time_to_close(room, wide_neg(wide_div(closing, horizon)), wide_times(bend, -2));
    return wide_select(falls_short, wide_max(wide_min(tight, horizon), at_worst), at_worst);
}

/* A gentle touch on a body in a braced stack or a mechanism is best left to the soft solver, which passes it on to the
 * rest. */
WIDE_INLINE wide_mask is_held_by_others(const wide_trajectory *path)
{
    return wide_or(wide_has_flag(path->flags.of, CRM_BODY_BRACED), wide_has_flag(path->flags.of, CRM_BODY_IS_LINK));
}

/* The least closing speed that gets an impulse of its own. It is higher on a mesh, where an impact costs a search of
 * every triangle nearby. */
WIDE_INLINE wide least_impact_speed(const wide_encounter *encounter, const crm_step *step, wide acceleration,
                                    wide weight, wide gentle_touch)
{
    const wide_mask is_held = wide_or(is_held_by_others(&encounter->path_a), is_held_by_others(&encounter->path_b));
    const wide_mask has_contact = wide_equal(gentle_touch, wide_splat(CRM_TOUCH_IS_HELD));
    const wide_mask waits =
        wide_or(has_contact, wide_and(is_held, wide_equal(gentle_touch, wide_splat(CRM_TOUCH_SETTLES))));
    const wide travel =
        wide_select(waits, wide_splat(CRM_HARD_IMPACT_TRAVEL),
                    wide_splat(kinds_have_triangles(encounter->kinds) ? CRM_CCD_DISTANCE : CRM_FINE_CCD_DISTANCE));
    const wide hard =
        wide_max(wide_times(wide_mul(encounter->size, travel), 1 / step->dt), wide_times(acceleration, -step->dt));
    const wide_mask bouncy = wide_has_flag(encounter->flags.of, CRM_PAIR_BOUNCY);
    const wide held_speed =
        wide_mul(wide_max(wide_splat(step->bounce_threshold), wide_times(weight, step->dt)), encounter->per_rebound);
    const wide bounce = wide_select(has_contact, held_speed, bounce_speed(step, encounter, acceleration));
    return wide_max(wide_select(bouncy, wide_min(hard, bounce), hard),
                    wide_keep(has_contact, wide_times(weight, step->dt)));
}

/* A pair that has a contact needs no search until it closes by more than that contact takes without a bounce. */
WIDE_INLINE wide guarded_room(const crm_sweep_job *job, const wide_encounter *encounter, const wide_meeting *meeting,
                              wide_mask is_held)
{
    const wide separation = meeting->manifold.separation;
    const wide gentle =
        wide_min(closing_without_bounce(job->step, encounter->per_rebound),
                 wide_add(wide_times(encounter->size, CRM_CCD_DISTANCE), wide_splat(job->step->fall_distance)));
    return wide_select(is_held, wide_add(wide_max(separation, wide_zero()), gentle),
                       wide_sub(separation, wide_times(encounter->touch_gap, 2)));
}

static void sweep_lanes(const crm_sweep_job *job, const sweep_bundle *bundle)
{
    const wide_encounter *const encounter = &bundle->encounter;
    const wide h = wide_splat(job->step->h), never = wide_splat(INFINITY);
    const wide fastest = wide_add(speed_bound(encounter->path_a.velocity, &encounter->shape_a),
                                  speed_bound(encounter->path_b.velocity, &encounter->shape_b));
    const wide noise =
        wide_add(wide_times(fastest, SPEED_ROUNDING), wide_times(encounter->touch_gap, 0.1f / job->step->dt));
    const wide reach =
        wide_add_product(wide_add(encounter->touch_gap, wide_splat(job->step->fall_distance)), fastest, h);

    /* A body's past is settled, so the search starts at the later of the two last impacts. */
    const wide checkpoint = wide_max(encounter->path_a.checkpoint_time, encounter->path_b.checkpoint_time);
    wide time = wide_clamp(wide_sub(checkpoint, wide_splat(job->substep_start)), wide_zero(), h);
    wide last_apart = never, steps_back = wide_zero();
    wide_quad found = {never, wide_zero(), never, wide_read(WIDE_AT(job->sweeps, bundle->places.of), 0).w};
    const wide_mask is_held = wide_equal(found.w, wide_splat(CRM_TOUCH_IS_HELD));
    wide_mask searching = wide_true(), may_settle = wide_equal(found.w, wide_splat(CRM_TOUCH_SETTLES));

    for (uint32_t search_step = 0; search_step < MAX_SEARCH_STEPS && wide_any(searching); search_step++) {
        wide_meeting meeting;
        WIDE_NAME(crm_meet)(job->scene, encounter, time, reach, &meeting);
        const wide acceleration = opening_acceleration(encounter, &meeting);
        /* Bodies that fall together will press on each other as soon as the lower one is held up. Until their
         * contact has settled they jostle, which must not pass for a blow. */
        const wide weight = wide_abs(wide_dot(meeting.manifold.normal, wide_vec3_splat(job->step->gravity)));
        const wide impact_speed =
            wide_max(least_impact_speed(encounter, job->step, acceleration, weight, found.w), noise);
        const outlook seen = look_at_points(encounter, &meeting, acceleration, impact_speed);

        const wide_mask steps_back_now =
            wide_and(wide_and(wide_greater(seen.lateness, wide_zero()), wide_less(last_apart, time)),
                     wide_less(steps_back, wide_splat(MAX_STEPS_BACK)));
        const wide_mask hits =
            wide_and_not(wide_and(searching, wide_greater(seen.closing, impact_speed)), steps_back_now);
        found.x = wide_select(hits, time, found.x);
        found.y = wide_select(hits, seen.closing, found.y);

        const wide_mask presses =
            wide_greater(wide_add_product(seen.closing, wide_max(wide_neg(acceleration), weight), h), noise);
        const wide_mask stuck = wide_less(seen.least_gap, wide_times(encounter->touch_gap, -4));
        const wide_mask settles = wide_and(wide_and(searching, may_settle), wide_or(presses, stuck));
        found.z = wide_select(settles, time, found.z);
        may_settle = wide_and_not(may_settle, wide_and_not(settles, steps_back_now));

        wide_approach approach;
        WIDE_NAME(crm_find_approach)
        (encounter->kinds, (wide_moving_shape){&meeting.shape_a, &encounter->detail.a, &meeting.a.velocity},
         (wide_moving_shape){&meeting.shape_b, &encounter->detail.b, &meeting.b.velocity}, &meeting.apart,
         &meeting.manifold.normal, &approach);
        /* A little past the substep's end is as good as for ever. */
        const wide wanted =
            wide_keep(wide_and_not(searching, hits), wide_min(seen.next_touch, wide_sub(wide_times(h, 1.01f), time)));
        const wide room =
            wide_add_product(room_of(encounter, &meeting, seen.least_gap), wide_keep(is_held, impact_speed), h);
        const wide advance = wide_min(seen.next_touch, safe_advance(&meeting, &approach, acceleration, room, wanted));
        const wide next =
            wide_select(steps_back_now, wide_max(wide_sub(time, seen.lateness), last_apart), wide_add(time, advance));
        last_apart = wide_select(wide_greater(meeting.manifold.separation, encounter->touch_gap), time, last_apart);
        steps_back = wide_add(steps_back, wide_keep(steps_back_now, wide_one()));
        const wide_mask goes_on = wide_and(wide_and_not(searching, hits), wide_less_equal(next, h));
        const uint32_t ended_bits = wide_mask_bits(wide_and_not(searching, goes_on));
        if (ended_bits)
            renew_guards(job, bundle, &meeting, &approach, time, guarded_room(job, encounter, &meeting, is_held),
                         is_held, ended_bits);
        searching = goes_on;
        time = wide_select(searching, next, time);
    }
    found.x = wide_select(searching, time, found.x);
    wide_write(WIDE_AT(job->sweeps, bundle->places.of), 0, found);
}

/* The solver adds to a gap what the bodies' shifts open it by, so it is given the gap at a shift of zero. */
static void settle_lanes(const crm_sweep_job *job, const sweep_bundle *bundle)
{
    const wide_encounter *const encounter = &bundle->encounter;
    const wide fastest = wide_add(speed_bound(encounter->path_a.velocity, &encounter->shape_a),
                                  speed_bound(encounter->path_b.velocity, &encounter->shape_b));
    const wide_quad found = wide_read(WIDE_AT(job->sweeps, bundle->places.of), 0);
    /* As in the detector, a point that will bounce is left to the sweep, unless the rounds have run out. */
    const wide_mask bounces =
        wide_and(wide_has_flag(encounter->flags.of, CRM_PAIR_BOUNCY), wide_equal(found.x, wide_splat(INFINITY)));
    const wide gentle_way = wide_add(
        wide_splat(job->step->fall_distance),
        wide_min(closing_without_bounce(job->step, encounter->per_rebound), wide_times(fastest, job->step->dt)));
    const wide reach = wide_select(
        bounces, wide_add(wide_times(encounter->size, CRM_SPECULATIVE_MARGIN), gentle_way),
        wide_add_product(wide_times(encounter->size, CRM_CCD_DISTANCE), fastest, wide_splat(job->step->dt)));
    wide_meeting meeting;
    WIDE_NAME(crm_meet)(job->scene, encounter, found.z, reach, &meeting);
    wide_patch patch;
    patch_from_manifold(&meeting.manifold, meeting.apart, encounter->size, reach, encounter->points, &patch);

    const wide_vec3 slid = wide_vec3_sub(wide_motion_at(meeting.b.displacement, patch.arm_b),
                                         wide_motion_at(meeting.a.displacement, patch.arm_a));
    const wide_vec3 turned =
        wide_into_axes(patch.basis, wide_vec3_sub(meeting.b.displacement.angular, meeting.a.displacement.angular));
    for (size_t i = 0; i < encounter->points; i++) {
        wide_point *const point = &patch.point[i];
        const wide tilted = wide_add_product(wide_mul(point->lever_x, turned.x), point->lever_y, turned.y);
        point->gap = wide_sub(point->gap, wide_add(wide_dot(slid, patch.basis.z), tilted));
    }
    const wide_records contacts =
        WIDE_AT(job->scene->pool->contacts.items, wide_gather_indices(job->scene->pairs->contact, bundle->pairs).of);
    write_patch(contacts, &patch, encounter->points, wide_read(contacts, offsetof(crm_contact, normal)).w, wide_zero(),
                wide_zero());
    flag_points(job->scene->pairs, bundle->pairs, wide_mask_bits(patch.has_point), wide_mask_bits(patch.has_several));
}

static void sweep(const crm_sweep_job *job, const uint32_t *list, uint32_t count)
{
    uint32_t near[CRM_PAIR_CHUNK + 1];
    for_each_bundle(job, near, screen_sweeps(job, list, count, near), sweep_lanes);
}
static void settle(const crm_sweep_job *job, const uint32_t *list, uint32_t count)
{
    for_each_bundle(job, list, count, settle_lanes);
}

const crm_sweeper WIDE_NAME(crm_sweeper) = {sweep, settle};
