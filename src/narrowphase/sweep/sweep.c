/* The search collides the pair at some time, and then steps to the earliest of:
 *
 *   - when one of the manifold's points would touch, at its present speed and acceleration. This is Newton's method,
 *     and finds the touch in two or three steps;
 *   - when the plane between the shapes could be crossed by more than a graze, by any part of either. This is
 *     Mirtich's conservative advancement, and catches a corner that swings in from afar.
 *
 * Any shape pair's kernel serves, since all give a plane that parts the shapes. */
#include "narrowphase/contact/approach.h"
#include "narrowphase/sweep/guards.h"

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

WIDE_INLINE outlook look_at_points(const wide_swept_pair *swept, const wide_posed_pair *posed, wide acceleration,
                                   wide impact_speed)
{
    outlook seen = {wide_splat(-INFINITY), wide_splat(CRM_NO_GAP), wide_zero(), wide_splat(INFINITY)};
    for (size_t i = 0; i < swept->points; i++) {
        const wide gap = posed->manifold.gap[i], speed = opening_speed(posed, i), closing = wide_neg(speed);
        const wide_mask touching = wide_less_equal(gap, swept->touch_gap);
        const wide_mask late =
            wide_and(wide_less(gap, wide_neg(swept->touch_gap)), wide_greater(closing, impact_speed));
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

/* How deep the shape is in a triangle that gives it no touching point, since a neighbour takes that contact. */
WIDE_INLINE wide ghost_depth(const wide_swept_pair *swept, const wide_posed_pair *posed, wide least_gap)
{
    const wide_mask is_ghost =
        wide_and(wide_has_flag(swept->flags.of, CRM_PAIR_TRIANGLES), wide_greater(least_gap, swept->touch_gap));
    return wide_keep(is_ghost,
                     wide_max(wide_sub(wide_times(swept->touch_gap, 2), posed->manifold.separation), wide_zero()));
}

/* The far ends of thin shapes swing through the plane between them long before they meet, so theirs is deeper. */
WIDE_INLINE wide graze_of(const wide_swept_pair *swept)
{
    const wide length =
        wide_sqrt(wide_min(wide_length_squared(swept->shape_a.core), wide_length_squared(swept->shape_b.core)));
    return wide_clamp(wide_times(length, CRM_FINE_CCD_DISTANCE), wide_times(swept->size, CRM_GRAZE_DEPTH),
                      wide_times(swept->size, CRM_CCD_DISTANCE));
}

/* How far the plane between the shapes may close before the search must look again. */
WIDE_INLINE wide room_of(const wide_swept_pair *swept, const wide_posed_pair *posed, wide least_gap)
{
    /* Where the nearest features gave no point, Newton's method is blind, so stop at the plane itself. */
    const wide separation = posed->manifold.separation;
    const wide_mask blind = wide_and(wide_greater(separation, swept->touch_gap),
                                     wide_greater(least_gap, wide_add(separation, swept->touch_gap)));
    /* A triangle gives no point while a neighbour is nearer, and creeping up on it or through it would take many steps.
     */
    const wide_mask creeps = wide_and_not(blind, wide_has_flag(swept->flags.of, CRM_PAIR_TRIANGLES));
    const wide graze = wide_keep(wide_not(creeps), graze_of(swept));
    return wide_add(wide_max(separation, ghost_depth(swept, posed, least_gap)), graze);
}

/* How far a guard's plane is moved back. Neither a ghost nor a contact needs another search for the depth that it has.
 */
WIDE_INLINE wide slack_of(const wide_swept_pair *swept, const wide_posed_pair *posed, wide least_gap, wide_mask is_held)
{
    const wide depth = ghost_depth(swept, posed, least_gap);
    return wide_select(wide_greater(depth, wide_zero()),
                       wide_add_product(depth, swept->size, wide_splat(CRM_FINE_CCD_DISTANCE)),
                       wide_keep(is_held, wide_max(wide_neg(posed->manifold.separation), wide_zero())));
}

/* The better of two bounds on the time to use up that room: with every turn at its worst, and that of approach.h. The
 * second holds up to a horizon, which is chosen so that its bend takes half of the room. */
WIDE_INLINE wide safe_advance(const wide_swept_pair *swept, const wide_posed_pair *posed, wide acceleration, wide room,
                              wide wanted)
{
    const wide swing = wide_add_product(wide_mul(wide_length(posed->a.velocity.angular), posed->shape_a.max_extent),
                                        wide_length(posed->b.velocity.angular), posed->shape_b.max_extent);
    const wide speed =
        wide_dot(posed->manifold.normal, wide_vec3_sub(posed->b.velocity.linear, posed->a.velocity.linear));
    const wide at_worst = time_to_close(room, wide_sub(speed, swing), acceleration);
    const wide_mask falls_short = wide_and(wide_less(at_worst, wanted), wide_greater(swing, wide_zero()));
    if (!wide_any(falls_short)) return at_worst;

    wide_approach approach;
    WIDE_NAME(crm_find_approach)
    (swept->kinds, (wide_moving_shape){&posed->shape_a, &swept->detail.a, &posed->a.velocity},
     (wide_moving_shape){&posed->shape_b, &swept->detail.b, &posed->b.velocity}, &posed->apart, &posed->manifold.normal,
     &approach);
    const wide bend = wide_add(approach.bend, wide_times(wide_max(wide_neg(acceleration), wide_zero()), 0.5f));
    const wide horizon = wide_min(wide_sqrt(wide_div(room, wide_add(bend, bend))), wanted);
    wide closing;
    WIDE_NAME(crm_linear_closing)(&approach, &horizon, &closing);
    const wide tight = time_to_close(room, wide_neg(wide_div(closing, horizon)), wide_times(bend, -2));
    return wide_select(falls_short, wide_max(wide_min(tight, horizon), at_worst), at_worst);
}

/* The least closing speed that gets an impulse of its own. A gentle touch on a body in a braced stack or a mechanism is
 * best left to the soft solver, which passes it on to the rest. So is each new triangle under a body that already lies
 * on a mesh. Until a contact has settled under its weight it jostles, which must not pass for an impact. */
WIDE_INLINE wide least_impact_speed(const wide_swept_pair *swept, const crm_step *step, wide acceleration, wide weight,
                                    wide gentle_touch, wide harmless_speed)
{
    const wide_index *const a = &swept->path_a.flags, *const b = &swept->path_b.flags;
    const wide_mask is_held = wide_or(either_has(a, b, CRM_BODY_BRACED), either_has(a, b, CRM_BODY_IS_LINK));
    const wide_mask lies_on_mesh =
        kinds_have_triangles(swept->kinds) ? either_has(a, b, CRM_BODY_CONSTRAINED) : wide_false();
    const wide_mask has_contact = wide_equal(gentle_touch, wide_splat(CRM_TOUCH_IS_HELD));
    const wide_mask waits =
        wide_or(has_contact, wide_and(is_held, wide_equal(gentle_touch, wide_splat(CRM_TOUCH_SETTLES))));
    const wide rate = wide_select(waits, wide_splat(crm_hard_impact_rate(step)),
                                  wide_select(lies_on_mesh, wide_splat(CRM_CCD_DISTANCE / step->dt),
                                              wide_splat(CRM_FINE_CCD_DISTANCE / step->dt)));
    const wide hard = wide_max(wide_mul(swept->size, rate), wide_times(acceleration, -step->dt));
    const wide_mask bouncy = wide_has_flag(swept->flags.of, CRM_PAIR_BOUNCY);
    const wide held_speed =
        wide_mul(wide_max(wide_splat(step->bounce_threshold), wide_times(weight, step->dt)), swept->per_rebound);
    const wide bounce = wide_select(has_contact, held_speed, bounce_speed(step, swept, acceleration));
    const wide least = wide_select(bouncy, wide_min(hard, bounce), hard);
    return wide_select(has_contact, wide_max(wide_min(least, harmless_speed), wide_times(weight, step->dt)), least);
}

/* For searches that have not ended: the normal to start from. */
WIDE_INLINE void keep_normals(const crm_sweep_job *job, const sweep_bundle *bundle, wide_vec3 normal,
                              uint32_t lane_bits)
{
    crm_sweep_guard sink;
    if (lane_bits)
        wide_write(wide_records_only(WIDE_AT(job->guards, bundle->places.of), lane_bits, &sink),
                   offsetof(crm_sweep_guard, normal), wide_quad_of(normal, bundle->swept.size));
}

/* A crm_sweep. While a lane is searching, its impact_time is how far it has come. */
typedef struct wide_search {
    wide impact_time, impact_speed, settle_time, gentle_touch;
    wide last_apart, steps_back, steps_left;
    wide_mask may_settle, goes_on;
} wide_search;

/* A body's past is settled, so a search starts no earlier than the two last impacts. */
WIDE_INLINE wide_search read_search(const crm_sweep_job *job, const sweep_bundle *bundle, bool is_new)
{
    const wide_records sweeps = WIDE_AT(job->sweeps, bundle->places.of);
    const wide_quad found = wide_read(sweeps, 0);
    if (!is_new) {
        const wide_quad rest = wide_read(sweeps, offsetof(crm_sweep, last_apart));
        return (wide_search){
            found.x, found.y, found.z, found.w, rest.x, rest.y, rest.z, wide_greater(rest.w, wide_zero()), wide_true()};
    }
    const wide checkpoint = wide_max(bundle->swept.path_a.checkpoint_time, bundle->swept.path_b.checkpoint_time);
    return (wide_search){.impact_time = wide_clamp(wide_sub(checkpoint, wide_splat(job->substep_start)), found.x,
                                                   wide_splat(job->step->h)),
                         .impact_speed = wide_zero(),
                         .settle_time = wide_splat(INFINITY),
                         .gentle_touch = found.w,
                         .last_apart = wide_splat(INFINITY),
                         .steps_back = wide_zero(),
                         .steps_left = wide_splat(MAX_SEARCH_STEPS),
                         .may_settle = wide_equal(found.w, wide_splat(CRM_TOUCH_SETTLES)),
                         .goes_on = wide_true()};
}

/* The lanes that have ended keep their results, and are collided at the substep's start, which costs least. */
WIDE_INLINE void take_search_step(const crm_sweep_job *job, sweep_bundle *bundle, wide_search *search)
{
    wide_swept_pair *const swept = &bundle->swept;
    const wide_mask searching = search->goes_on,
                    is_held = wide_equal(search->gentle_touch, wide_splat(CRM_TOUCH_IS_HELD));
    const wide h = wide_splat(job->step->h), time = wide_keep(searching, search->impact_time);
    const wide fastest = wide_add(speed_bound(swept->path_a.velocity, &swept->shape_a),
                                  speed_bound(swept->path_b.velocity, &swept->shape_b));
    const wide noise =
        wide_add(wide_times(fastest, SPEED_ROUNDING), wide_times(swept->touch_gap, 0.1f / job->step->dt));
    const wide reach = wide_add_product(wide_add(swept->touch_gap, wide_splat(job->step->fall_distance)), fastest, h);
    wide_posed_pair posed;
    WIDE_NAME(crm_collide_at)(job->scene, swept, time, wide_keep(searching, reach), &posed);
    swept->detail.hint = posed.manifold.normal;
    const wide acceleration = opening_acceleration(swept, &posed);
    const wide weight = wide_abs(wide_dot(posed.manifold.normal, wide_vec3_splat(job->step->gravity)));
    const wide harmless_speed =
        wide_read(WIDE_AT(job->guards, bundle->places.of), offsetof(crm_sweep_guard, harmless_speed)).x;
    const wide impact_speed = wide_max(
        least_impact_speed(swept, job->step, acceleration, weight, search->gentle_touch, harmless_speed), noise);
    const outlook seen = look_at_points(swept, &posed, acceleration, impact_speed);

    const wide_mask steps_back =
        wide_and(wide_and(wide_greater(seen.lateness, wide_zero()), wide_less(search->last_apart, time)),
                 wide_less(search->steps_back, wide_splat(MAX_STEPS_BACK)));
    const wide_mask hits = wide_and_not(wide_and(searching, wide_greater(seen.closing, impact_speed)), steps_back);
    search->impact_speed = wide_select(hits, seen.closing, search->impact_speed);

    const wide_mask presses =
        wide_greater(wide_add_product(seen.closing, wide_max(wide_neg(acceleration), weight), h), noise);
    const wide_mask stuck = wide_less(seen.least_gap, wide_times(swept->touch_gap, -4));
    const wide_mask settles = wide_and(wide_and(searching, search->may_settle), wide_or(presses, stuck));
    search->settle_time = wide_select(settles, time, search->settle_time);
    search->may_settle = wide_and_not(search->may_settle, wide_and_not(settles, steps_back));
    const wide_mask misses = wide_and_not(searching, hits);

    /* A little past the substep's end is as good as for ever. A contact takes what closes too slowly for an impact. */
    const wide wanted = wide_keep(misses, wide_min(seen.next_touch, wide_sub(wide_times(h, 1.01f), time)));
    const wide_mask gets_contact = wide_or(is_held, wide_less(search->settle_time, wide_splat(INFINITY)));
    const wide room =
        wide_add_product(room_of(swept, &posed, seen.least_gap), wide_keep(gets_contact, impact_speed), h);
    const wide advance = wide_min(seen.next_touch, safe_advance(swept, &posed, acceleration, room, wanted));
    const wide next =
        wide_select(steps_back, wide_max(wide_sub(time, seen.lateness), search->last_apart), wide_add(time, advance));
    search->last_apart =
        wide_select(wide_greater(posed.manifold.separation, swept->touch_gap), time, search->last_apart);
    search->steps_back = wide_add(search->steps_back, wide_keep(steps_back, wide_one()));
    search->steps_left = wide_sub(search->steps_left, wide_one());

    const wide_mask stays = wide_and(misses, wide_less_equal(next, h));
    const uint32_t ended_bits = wide_mask_bits(wide_and_not(searching, stays));
    if (ended_bits)
        WIDE_NAME(crm_renew_guards)(job, bundle, &posed, slack_of(swept, &posed, seen.least_gap, is_held), ended_bits);
    search->impact_time = wide_select(misses, wide_select(stays, next, wide_splat(INFINITY)), search->impact_time);
    search->goes_on = wide_and(stays, wide_greater(search->steps_left, wide_zero()));
    keep_normals(job, bundle, posed.manifold.normal, wide_mask_bits(stays));
}

/* for_each_bundle passes on its first member. */
typedef struct search_job {
    crm_sweep_job sweep;
    bool is_new, is_last; /* these are the searches' first steps; there are too few to fill more than a bundle */
    uint32_t *unfinished, *unfinished_count;
} search_job;

/* Most searches end in one step, and a few take dozens. So once half the lanes are idle, the others are set aside, to
 * share a bundle with others that go on. */
static void search_lanes(const crm_sweep_job *sweep, sweep_bundle *bundle)
{
    const search_job *const job = (const search_job *)sweep;
    wide_search search = read_search(sweep, bundle, job->is_new);
    bundle->swept.detail.hint =
        wide_xyz(wide_read(WIDE_AT(sweep->guards, bundle->places.of), offsetof(crm_sweep_guard, normal)));
    uint32_t bits, count;
    do {
        take_search_step(sweep, bundle, &search);
        bits = wide_mask_bits(search.goes_on) & wide_live_bits(bundle->count);
        count = 0;
        for (uint32_t rest = bits; rest; rest &= rest - 1) count++;
    } while (count > (job->is_last ? 0 : WIDE_LANES / 2));

    const wide_records sweeps = WIDE_AT(sweep->sweeps, bundle->places.of);
    wide_write(sweeps, 0,
               (wide_quad){search.impact_time, search.impact_speed, search.settle_time, search.gentle_touch});
    if (bits)
        wide_write(sweeps, offsetof(crm_sweep, last_apart),
                   (wide_quad){search.last_apart, search.steps_back, search.steps_left,
                               wide_keep(search.may_settle, wide_one())});
    for (; bits; bits &= bits - 1) job->unfinished[(*job->unfinished_count)++] = bundle->places.of[lowest_bit(bits)];
}

/* The solver adds to a gap what the bodies' shifts open it by, so it is given the gap at a shift of zero. */
static void settle_lanes(const crm_sweep_job *job, sweep_bundle *bundle)
{
    const wide_swept_pair *const swept = &bundle->swept;
    const wide fastest = wide_add(speed_bound(swept->path_a.velocity, &swept->shape_a),
                                  speed_bound(swept->path_b.velocity, &swept->shape_b));
    const wide_quad found = wide_read(WIDE_AT(job->sweeps, bundle->places.of), 0);
    /* As in the detector, a point that will bounce is left to the sweep, unless the rounds have run out. */
    const wide_mask bounces =
        wide_and(wide_has_flag(swept->flags.of, CRM_PAIR_BOUNCY), wide_equal(found.x, wide_splat(INFINITY)));
    const wide gentle_way =
        wide_add(wide_splat(job->step->fall_distance),
                 wide_min(closing_without_bounce(job->step, swept->per_rebound), wide_times(fastest, job->step->dt)));
    const wide reach =
        wide_select(bounces, wide_add(wide_times(swept->size, CRM_SPECULATIVE_MARGIN), gentle_way),
                    wide_add_product(wide_times(swept->size, CRM_CCD_DISTANCE), fastest, wide_splat(job->step->dt)));
    wide_posed_pair posed;
    WIDE_NAME(crm_collide_at)(job->scene, swept, found.z, reach, &posed);
    wide_patch patch;
    patch_from_manifold(&posed.manifold, posed.apart, swept->size, reach, swept->points, &patch);

    const wide_vec3 slid = wide_vec3_sub(wide_motion_at(posed.b.displacement, patch.arm_b),
                                         wide_motion_at(posed.a.displacement, patch.arm_a));
    const wide_vec3 turned =
        wide_into_axes(patch.basis, wide_vec3_sub(posed.b.displacement.angular, posed.a.displacement.angular));
    for (size_t i = 0; i < swept->points; i++) {
        wide_point *const point = &patch.point[i];
        const wide tilted = wide_add_product(wide_mul(point->lever_x, turned.x), point->lever_y, turned.y);
        point->gap = wide_sub(point->gap, wide_add(wide_dot(slid, patch.basis.z), tilted));
    }
    const wide_records contacts =
        WIDE_AT(job->scene->pool->contacts.items, wide_gather_indices(job->scene->pairs->contact, bundle->pairs).of);
    write_patch(contacts, &patch, swept->points, wide_read(contacts, offsetof(crm_contact, normal)).w, wide_zero(),
                wide_zero());
    flag_points(job->scene->pairs, bundle->pairs, wide_mask_bits(patch.has_point), wide_mask_bits(patch.has_several));
}

static void search(const crm_sweep_job *job, const uint32_t *list, uint32_t count)
{
    uint32_t unfinished[CRM_PAIR_CHUNK];
    for (bool is_new = true; count; is_new = false, list = unfinished) {
        uint32_t unfinished_count = 0;
        const search_job own = {*job, is_new, count <= WIDE_LANES, unfinished, &unfinished_count};
        for_each_bundle(&own.sweep, list, count, search_lanes);
        count = unfinished_count;
    }
}

static void settle(const crm_sweep_job *job, const uint32_t *list, uint32_t count)
{
    for_each_bundle(job, list, count, settle_lanes);
}

const crm_sweeper WIDE_NAME(crm_sweeper) = {WIDE_NAME(crm_start_guards), WIDE_NAME(crm_find_ends),
                                            WIDE_NAME(crm_screen), search, settle};
