/* An impact, one a lane: the impulse at the time of impact, with that moment's normal, speed and inertia. */
#include "narrowphase/convex/convex.h"
#include "solver/bundle_access.h"
#include "solver/impacts/toi_event.h"

enum { MAX_ITERATIONS = 32 }; /* for an impact of several points */

/* Returns the velocity of b's surface less a's, apart from their bodies'. */
WIDE_INLINE wide_vec3 mix_materials(const crm_scene *scene, const sweep_bundle *bundle, const wide_posed_pair *posed,
                                    wide *mixed_friction, wide *mixed_restitution)
{
    wide_floats friction, restitution;
    uint32_t all_flags = 0;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        friction.of[lane] = scene->pairs->surface[bundle->pairs.of[lane]].friction;
        restitution.of[lane] = scene->pairs->surface[bundle->pairs.of[lane]].restitution;
        all_flags |= bundle->swept.flags.of[lane];
    }
    *mixed_friction = wide_load(friction.of);
    *mixed_restitution = wide_load(restitution.of);
    if (!(all_flags & CRM_PAIR_EXTENDED_MATERIAL)) return wide_vec3_zero();

    wide_records a, b;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const crm_materials of = crm_pair_materials(scene->pairs, scene->colliders, bundle->pairs.of[lane]);
        a.at[lane] = (char *)of.a;
        b.at[lane] = (char *)of.b;
    }
    const size_t surface_velocity = offsetof(crm_material, surface_velocity);
    return wide_vec3_keep(wide_has_flag(bundle->swept.flags.of, CRM_PAIR_EXTENDED_MATERIAL),
                          wide_vec3_sub(wide_rotate(posed->b.rotation, wide_xyz(wide_read(b, surface_velocity))),
                                        wide_rotate(posed->a.rotation, wide_xyz(wide_read(a, surface_velocity)))));
}

static void find_inverse_mass(const crm_bodies *bodies, const wide_trajectory *path,
                              const wide_trajectory_point *moment, wide_inverse_mass *inverse_mass)
{
    const wide_inertia inertia = wide_read_inertia(WIDE_AT(bodies->inertia, path->rows.of));
    WIDE_NAME(crm_inverse_mass_of)(&inertia, &moment->rotation, path->flags.of, inverse_mass);
}

/* The body keeps its new velocity for the whole substep, so it is moved back by the change times the time. It then
 * ends the substep where it would have, had the impulse come at that time. */
void WIDE_NAME(crm_change_course)(const crm_sweep_job *job, const wide_trajectory *path,
                                  const wide_trajectory_point *moment, wide time, const wide_motion *given)
{
    wide_motion change = *given;
    const crm_bodies *const bodies = job->scene->bodies;
    const uint32_t dynamic = wide_mask_bits(wide_has_flag(path->flags.of, CRM_BODY_DYNAMIC));
    const wide_vec3 untumbled = wide_add_scaled(path->velocity.angular, path->acceleration.angular, time);
    change.angular = wide_vec3_add(change.angular, wide_vec3_sub(moment->velocity.angular, untumbled));

    write_dynamic(bodies->velocity, &path->rows, dynamic, wide_motion_add(path->velocity, change));
    write_dynamic(bodies->free_velocity, &path->rows, dynamic,
                  wide_motion_add(wide_read_motion(WIDE_AT(bodies->free_velocity, path->rows.of)), change));
    write_dynamic(bodies->displacement, &path->rows, dynamic,
                  wide_motion_sub(path->displacement, wide_motion_scale(change, time)));

    /* For the contacts that begin after this. */
    const wide_inertia inertia = wide_read_inertia(WIDE_AT(bodies->inertia, path->rows.of));
    const wide_angular_state state = {moment->rotation, wide_vec3_add(untumbled, change.angular)};
    wide_inverse_mass inverse_mass;
    crm_inverse_mass unused;
    WIDE_NAME(crm_inverse_mass_for_contacts)(&inertia, &state, path->flags.of, job->step->dt, &inverse_mass);
    wide_write_inverse_mass(wide_records_only(WIDE_AT(bodies->inverse_mass, path->rows.of), dynamic, &unused),
                            inverse_mass);

    carom_quat sink;
    wide_write(wide_records_only(WIDE_AT(bodies->rotation, path->rows.of), dynamic, &sink), 0, moment->rotation);
    wide_write(wide_records_only(WIDE_AT(bodies->checkpoint, path->rows.of), dynamic, &sink), 0,
               wide_quad_of(moment->displacement.angular, wide_add(time, wide_splat(job->substep_start))));
}

WIDE_INLINE wide_vec3 furthest_point(uint32_t kind, const wide_placement *shape, const wide_detail *detail,
                                     wide_vec3 direction)
{
    wide_vec3 point;
    WIDE_NAME(crm_convex_support)
    (kind, &(wide_shape){shape->rotation, shape->core, shape->radius, detail}, &direction, &point);
    return point;
}

/* Where a corner meets a corner, any normal between those of their faces is right, and rounding would pick one. The
 * line between the shapes' centres is taken instead, so that mirror images part evenly. */
static void centre_corner_normals(const wide_swept_pair *swept, wide_posed_pair *posed)
{
    const uint32_t kind_a = swept->kinds / CRM_SHAPE_KINDS, kind_b = swept->kinds % CRM_SHAPE_KINDS;
    if (kind_a < CRM_BOX || kind_b > CRM_FRUSTUM) return;
    const wide_placement *const a = &posed->shape_a, *const b = &posed->shape_b;
    const wide_vec3 between = wide_vec3_add(posed->apart, wide_vec3_sub(b->offset, a->offset));
    const wide_vec3 normal = wide_scale(between, wide_inverse_or_zero(wide_length(between)));
    const wide_vec3 on_a = furthest_point(kind_a, a, &swept->detail.a, normal),
                    on_b = wide_vec3_add(between, furthest_point(kind_b, b, &swept->detail.b, wide_vec3_neg(normal)));
    wide_manifold *const manifold = &posed->manifold;
    /* A corner that swings in may be found a little late. */
    const wide tolerance =
        wide_sub(wide_times(swept->size, CRM_FINE_CCD_DISTANCE),
                 wide_clamp(manifold->separation, wide_times(swept->size, -CRM_GRAZE_DEPTH), wide_zero()));
    const wide_vec3 corner = wide_vec3_add(a->offset, on_a);
    const wide opening =
        wide_dot(normal, wide_vec3_sub(wide_motion_at(posed->b.velocity, wide_vec3_sub(corner, posed->apart)),
                                       wide_motion_at(posed->a.velocity, corner)));
    wide_mask meet =
        wide_and(wide_less(wide_length(wide_vec3_sub(on_b, on_a)), tolerance), wide_less(opening, wide_zero()));
    /* Edges that meet all along keep their points, and faces their normal too. */
    const wide_mask turns =
        wide_and(meet, wide_greater(wide_length(wide_vec3_sub(normal, manifold->normal)), wide_splat(CRM_SEAM_SINE)));
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide spread = wide_length(wide_vec3_sub(manifold->point[i], corner));
        meet = wide_and_not(meet, wide_and(is_present(manifold->gap[i]),
                                           wide_greater(spread, wide_times(swept->size, CRM_CCD_DISTANCE))));
    }
    manifold->normal = wide_vec3_select(wide_or(meet, turns), normal, manifold->normal);
    manifold->point[0] = wide_vec3_select(meet, corner, manifold->point[0]);
    for (size_t i = 0; i < MAX_POINTS; i++)
        manifold->gap[i] = wide_select(meet, wide_splat(i ? CRM_NO_GAP : 0), manifold->gap[i]);
}

void WIDE_NAME(crm_prepare_toi_event)(const crm_sweep_job *job, const sweep_bundle *bundle, wide_toi_event *event)
{
    const wide_swept_pair *const swept = &bundle->swept;
    const wide_quad sweep = wide_read(WIDE_AT(job->sweeps, bundle->places.of), 0);
    const wide time = sweep.x, speed = sweep.y, reach = wide_times(swept->touch_gap, CRM_SIMULTANEOUS_TOLERANCES);
    wide_posed_pair *const posed = &event->posed;
    WIDE_NAME(crm_collide_at)(job->scene, swept, time, reach, posed);
    centre_corner_normals(swept, posed);
    wide_patch patch;
    patch_from_manifold(&posed->manifold, posed->apart, swept->size, reach, swept->points, &patch);

    wide_impact *const impact = &event->impact;
    impact->frame.basis = patch.basis;
    impact->frame.anchors.arm_a = patch.arm_a;
    impact->frame.anchors.arm_b = patch.arm_b;
    find_inverse_mass(job->scene->bodies, &swept->path_a, &posed->a, &impact->frame.anchors.a);
    find_inverse_mass(job->scene->bodies, &swept->path_b, &posed->b, &impact->frame.anchors.b);
    WIDE_NAME(crm_fix_immovable_sides)(&swept->flags, &impact->frame.anchors);
    WIDE_NAME(crm_find_contact_matrix)(&impact->frame, &impact->k);
    impact->points = swept->points;
    for (size_t i = 0; i < swept->points; i++) impact->point[i] = patch.point[i];
    wide restitution;
    const wide_vec3 surface_velocity =
        wide_into_axes(patch.basis, mix_materials(job->scene, bundle, posed, &impact->friction, &restitution));
    uint32_t last_bits = 0;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        last_bits |= (uint32_t)job->guards[bundle->places.of[lane]].is_last_impact << lane;
    const wide_mask bounces = wide_greater(speed, bounce_speed(job->step, swept, opening_acceleration(swept, posed)));
    event->restitution = wide_keep(wide_and_not(bounces, wide_mask_of_bits(last_bits)), restitution);
    impact->before = contact_velocity(&impact->frame, posed->a.velocity, posed->b.velocity);
    impact->before.tangent =
        wide_vec3_add(impact->before.tangent, (wide_vec3){surface_velocity.x, surface_velocity.y, wide_zero()});
    event->time = time;
}

void WIDE_NAME(crm_write_outcome)(const crm_sweep_job *job, const sweep_bundle *bundle, const wide_toi_event *event,
                                  wide impulse)
{
    const wide_contact_frame *const frame = &event->impact.frame;
    const wide_records outcomes = WIDE_AT(job->outcomes, bundle->places.of);
    wide_write(outcomes, offsetof(crm_outcome, point),
               wide_quad_of(wide_vec3_add(event->posed.a.displacement.linear, frame->anchors.arm_a), impulse));
    wide_write(outcomes, offsetof(crm_outcome, normal),
               wide_quad_of(frame->basis.z, wide_read(WIDE_AT(job->sweeps, bundle->places.of), 0).y));
}

void WIDE_NAME(crm_solve_toi_event)(const crm_sweep_job *job, const sweep_bundle *bundle, wide_toi_event *event)
{
    wide_impact *const impact = &event->impact;
    event->impulse = solve_lone_point(impact, event->restitution);
    const wide_mask several = has_several_points(impact);
    if (wide_any(several)) {
        set_restitution(impact, event->restitution);
        wide_contact_vector iterated = {share_evenly(impact), wide_vec3_zero()};
        WIDE_NAME(crm_solve_impact)(impact, several, MAX_ITERATIONS, &iterated);
        event->impulse = contact_vector_select(several, without_gain(impact, iterated), event->impulse);
    }
    event->change_a = event->change_b = (wide_motion){wide_vec3_zero(), wide_vec3_zero()};
    apply_impulse(&impact->frame, event->impulse, true, &event->change_a, &event->change_b);
    WIDE_NAME(crm_write_outcome)(job, bundle, event, event->impulse.normal.z);
}

static void apply_lanes(const crm_sweep_job *job, sweep_bundle *bundle)
{
    wide_toi_event event;
    WIDE_NAME(crm_prepare_toi_event)(job, bundle, &event);
    WIDE_NAME(crm_solve_toi_event)(job, bundle, &event);
    WIDE_NAME(crm_change_course)(job, &bundle->swept.path_a, &event.posed.a, event.time, &event.change_a);
    WIDE_NAME(crm_change_course)(job, &bundle->swept.path_b, &event.posed.b, event.time, &event.change_b);

    /* A pair that no impulse can part would be due again at once, and for ever. */
    const wide_mask rigid =
        wide_equal(effective_mass_at_point(&event.impact.frame, event.impact.k.normal.zz, wide_zero()), wide_zero());
    const wide_mask futile = wide_and(rigid, wide_equal(event.impulse.normal.z, wide_zero()));
    for (uint32_t bits = wide_mask_bits(futile); bits; bits &= bits - 1)
        job->guards[bundle->places.of[lowest_bit(bits)]].harmless_speed = INFINITY;
}

void WIDE_NAME(crm_apply_impacts)(const crm_sweep_job *job, const uint32_t *list, uint32_t count)
{
    for_each_bundle(job, list, count, apply_lanes);
}

void WIDE_NAME(crm_redirect)(const crm_sweep_job *job, const wide_index *rows, const wide *time,
                             const wide_motion *change)
{
    wide_trajectory path;
    WIDE_NAME(crm_read_trajectory)(job->scene->bodies, rows, job->step->h, &path);
    const wide own_time =
        wide_max(*time, wide_max(wide_sub(path.checkpoint_time, wide_splat(job->substep_start)), wide_zero()));
    wide_trajectory_point moment;
    WIDE_NAME(crm_trajectory_at)(job->scene->bodies, &path, own_time, &moment);
    WIDE_NAME(crm_change_course)(job, &path, &moment, own_time, change);
}

const crm_impact_kernels WIDE_NAME(crm_impact_kernels) = {WIDE_NAME(crm_apply_impacts), WIDE_NAME(crm_cluster_bytes),
                                                          WIDE_NAME(crm_apply_clusters), WIDE_NAME(crm_apply_jointed)};
