/* Impacts on jointed bodies, one per lane. The joints are asked first about the impulse that free bodies would get,
 * then for their projection, then about unit impulses, and last about the true one. See joint_impacts.h. */
#include "solver/impacts/joint_impacts.h"
#include "solver/impacts/toi_event.h"
#include "solver/joints/impact.h"

/* Along what the joints forbid, K is only rounding error. This share of the free bodies' keeps it positive. */
#define JOINTED_REGULARISATION 2e-5f

typedef struct jointed_event {
    crm_struck_system hit;
    wide_toi_event event;
    wide_motion changes[2]; /* of a's and b's velocities */
} jointed_event;

WIDE_INLINE wide_contact_vector keep_contact_vector(wide_mask lanes, wide_contact_vector vector)
{
    return (wide_contact_vector){wide_vec3_keep(lanes, vector.normal), wide_vec3_keep(lanes, vector.tangent)};
}

/* Sets the changes that the impulse would give to free bodies, in the given lanes. */
static void apply_to_free_bodies(jointed_event *own, wide_mask lanes, const wide_contact_vector *impulse)
{
    wide_motion a = {wide_vec3_zero(), wide_vec3_zero()}, b = a;
    apply_impulse(&own->event.impact.frame, keep_contact_vector(lanes, *impulse), true, &a, &b);
    own->changes[0] = a;
    own->changes[1] = b;
}

static wide_contact_vector change_at_contact(const jointed_event *own)
{
    return contact_velocity(&own->event.impact.frame, own->changes[0], own->changes[1]);
}

/* The change that an impulse gives through the joints, in the given lanes. */
static wide_contact_vector response_to(jointed_event *own, wide_mask lanes, wide_contact_vector impulse)
{
    if (!wide_any(lanes)) return keep_contact_vector(lanes, impulse);
    apply_to_free_bodies(own, lanes, &impulse);
    WIDE_NAME(crm_probe_joints)(&own->hit, own->changes);
    return keep_contact_vector(lanes, change_at_contact(own));
}

/* Measures K a column at a time. One point has no use for its angular columns, and no friction none for its tangent
 * ones. */
static wide_contact_matrix matrix_through_joints(jointed_event *own)
{
    const wide zero = wide_zero(), one = wide_one();
    const wide_vec3 none = wide_vec3_zero(), units[3] = {{one, zero, zero}, {zero, one, zero}, {zero, zero, one}};
    const wide_mask has_levers = has_several_points(&own->event.impact),
                    has_friction = wide_greater(own->event.impact.friction, zero);
    wide_contact_vector n[3], t[3];
    for (size_t i = 0; i < 3; i++) {
        n[i] = response_to(own, i == 2 ? wide_true() : has_levers, (wide_contact_vector){units[i], none});
        t[i] = response_to(own, i < 2 ? has_friction : wide_and(has_friction, has_levers),
                           (wide_contact_vector){none, units[i]});
    }
    return (wide_contact_matrix){
        {n[0].normal.x, n[1].normal.y, n[2].normal.z, n[0].normal.y, n[0].normal.z, n[1].normal.z},
        {t[0].normal, t[1].normal, t[2].normal},
        {t[0].tangent.x, t[1].tangent.y, t[2].tangent.z, t[0].tangent.y, t[2].tangent.x, t[2].tangent.y}};
}

WIDE_INLINE void add_to_diagonal(wide_symmetric *jointed, const wide_symmetric *when_free)
{
    jointed->xx = wide_add(jointed->xx, wide_times(when_free->xx, JOINTED_REGULARISATION));
    jointed->yy = wide_add(jointed->yy, wide_times(when_free->yy, JOINTED_REGULARISATION));
    jointed->zz = wide_add(jointed->zz, wide_times(when_free->zz, JOINTED_REGULARISATION));
}

/* Returns the lanes in which the joints can give way. */
static wide_mask solve_through_joints(const crm_sweep_job *job, const sweep_bundle *bundle, jointed_event *own)
{
    wide_impact *const impact = &own->event.impact;
    WIDE_NAME(crm_prepare_toi_event)(job, bundle, &own->event);
    WIDE_NAME(crm_solve_toi_event)(job, bundle, &own->event);
    const wide_mask closes = wide_greater(own->event.impulse.normal.z, wide_zero());
    if (!wide_any(closes)) return closes;
    apply_to_free_bodies(own, closes, &own->event.impulse);
    WIDE_NAME(crm_start_joint_impact)(&own->hit, job->step->h, own->changes);

    /* A velocity that the joints forbid would take a huge impulse to stop through them, which would add energy. */
    const wide_contact_vector projection = change_at_contact(own);
    impact->before = (wide_contact_vector){wide_vec3_add(impact->before.normal, projection.normal),
                                           wide_vec3_add(impact->before.tangent, projection.tangent)};
    const wide_contact_matrix when_free = impact->k;
    impact->k = matrix_through_joints(own);
    add_to_diagonal(&impact->k.normal, &when_free.normal);
    add_to_diagonal(&impact->k.tangent, &when_free.tangent);
    const wide_mask gives_way = wide_and(
        closes, wide_greater(effective_mass_at_point(&impact->frame, impact->k.normal.zz, wide_zero()), wide_zero()));
    WIDE_NAME(crm_solve_toi_event)(job, bundle, &own->event);
    apply_to_free_bodies(own, gives_way, &own->event.impulse);
    return gives_way;
}

/* Changes the course of the path's bodies in those lanes only. */
static void redirect_lanes(const crm_sweep_job *job, wide_trajectory *path, uint32_t bits, const struck_links *bodies)
{
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        if (!(bits >> lane & 1)) path->flags.of[lane] &= ~(uint32_t)CRM_BODY_DYNAMIC;
    WIDE_NAME(crm_change_course)(job, path, &bodies->moment, bodies->time, &bodies->change);
}

/* For the impacts whose bits are set: moves all the links of their mechanisms, and their free bodies. */
static void apply_through_joints(const crm_jointed_job *job, const sweep_bundle *bundle, const jointed_event *own,
                                 uint32_t bits)
{
    WIDE_NAME(crm_finish_joint_impact)(&own->hit, own->changes, job->impacts->impulses.items);
    wide_trajectory path;
    struck_links struck;
    for (uint32_t first = 0; first < own->hit.system.body_count; first += WIDE_LANES) {
        const uint32_t lanes = WIDE_NAME(crm_read_struck_links)(&own->hit, first, bits, &struck);
        WIDE_NAME(crm_read_trajectory)(job->sweep.scene->bodies, &struck.rows, job->sweep.step->h, &path);
        redirect_lanes(&job->sweep, &path, lanes, &struck);
    }
    for (size_t side = 0; side < 2; side++) {
        uint32_t lanes = bits;
        for (size_t lane = 0; lane < WIDE_LANES; lane++)
            lanes &= ~((uint32_t)(own->hit.links[side][lane] != 0) << lane);
        if (!lanes) continue;
        path = side ? bundle->swept.path_b : bundle->swept.path_a;
        struck.time = own->event.time;
        struck.moment = side ? own->event.posed.b : own->event.posed.a;
        struck.change = own->changes[side];
        redirect_lanes(&job->sweep, &path, lanes, &struck);
    }
}

/* Where the joints cannot give way, the links are struck as free bodies, and the joints take the impact themselves. */
static void apply_lanes(const crm_sweep_job *job, sweep_bundle *bundle)
{
    const crm_jointed_job *const jointed = (const crm_jointed_job *)job; /* which starts with it */
    jointed_event own;
    uint32_t bits = 0;
    if (crm_find_struck_system(jointed, bundle->places.of, bundle->count, &own.hit))
        bits = wide_mask_bits(solve_through_joints(job, bundle, &own)) & wide_live_bits(bundle->count);
    if (bits) apply_through_joints(jointed, bundle, &own, bits);
    for (bits ^= wide_live_bits(bundle->count); bits; bits &= bits - 1)
        WIDE_NAME(crm_apply_impacts)(job, &bundle->places.of[lowest_bit(bits)], 1);
}

void WIDE_NAME(crm_apply_jointed)(const crm_jointed_job *job, const uint32_t *list, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += CRM_PAIR_CHUNK)
        for_each_bundle(&job->sweep, list + first, min_u32(CRM_PAIR_CHUNK, count - first), apply_lanes);
}
