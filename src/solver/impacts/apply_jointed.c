/* Impacts on jointed bodies, one per lane. The joints are asked first about the impulse that free bodies would get,
 * then for their projection, then about unit impulses, and last about the true one. See joint_impacts.h. */
#include "solver/bundle_access.h"
#include "solver/impacts/toi_event.h"

/* Along what the joints forbid, K is only rounding error. This share of the free bodies' keeps it positive. */
#define JOINTED_REGULARISATION 2e-5f

/* for_each_bundle passes on its first member. */
typedef struct jointed_job {
    crm_sweep_job sweep;
    const crm_responder *responder;
} jointed_job;

typedef struct jointed_event {
    const crm_responder *responder;
    const wide_swept_pair *swept;
    wide_toi_event event;
} jointed_event;

WIDE_INLINE wide_mask is_dynamic(const wide_trajectory *path)
{
    return wide_has_flag(path->flags.of, CRM_BODY_DYNAMIC);
}

WIDE_INLINE wide_contact_vector keep_contact_vector(wide_mask lanes, wide_contact_vector vector)
{
    return (wide_contact_vector){wide_vec3_keep(lanes, vector.normal), wide_vec3_keep(lanes, vector.tangent)};
}

/* The change of the contact's velocity that the responder has left. */
static wide_contact_vector read_response(const jointed_event *own)
{
    const crm_motion *const changes = *own->responder->changes;
    return contact_velocity(&own->event.impact.frame, wide_read_motion(WIDE_AT(changes, own->swept->path_a.rows.of)),
                            wide_read_motion(WIDE_AT(changes, own->swept->path_b.rows.of)));
}

/* The change that an impulse gives through the joints, in the given lanes. */
static wide_contact_vector response_to(const jointed_event *own, wide_mask lanes, wide_contact_vector impulse)
{
    if (!wide_any(lanes)) return keep_contact_vector(lanes, impulse);
    const wide_trajectory *const path_a = &own->swept->path_a, *const path_b = &own->swept->path_b;
    wide_motion a = {wide_vec3_zero(), wide_vec3_zero()}, b = a;
    apply_impulse(&own->event.impact.frame, keep_contact_vector(lanes, impulse), true, &a, &b);
    own->responder->clear(own->responder->context);
    write_dynamic(*own->responder->changes, &path_a->rows, wide_mask_bits(is_dynamic(path_a)), a);
    write_dynamic(*own->responder->changes, &path_b->rows, wide_mask_bits(is_dynamic(path_b)), b);
    own->responder->respond(own->responder->context);
    return keep_contact_vector(lanes, read_response(own));
}

/* Measures K a column at a time. One point has no use for its angular columns, and no friction none for its tangent
 * ones. */
static wide_contact_matrix matrix_through_joints(const jointed_event *own)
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
    response_to(own, closes, own->event.impulse);

    /* A velocity that the joints forbid would take a huge impulse to stop through them, which would add energy. */
    own->responder->project(own->responder->context);
    const wide_contact_vector projection = read_response(own);
    impact->before = (wide_contact_vector){wide_vec3_add(impact->before.normal, projection.normal),
                                           wide_vec3_add(impact->before.tangent, projection.tangent)};
    const wide_contact_matrix when_free = impact->k;
    impact->k = matrix_through_joints(own);
    add_to_diagonal(&impact->k.normal, &when_free.normal);
    add_to_diagonal(&impact->k.tangent, &when_free.tangent);
    const wide_mask gives_way = wide_and(
        closes, wide_greater(effective_mass_at_point(&impact->frame, impact->k.normal.zz, wide_zero()), wide_zero()));
    WIDE_NAME(crm_solve_toi_event)(job, bundle, &own->event);
    response_to(own, gives_way, own->event.impulse);
    return gives_way;
}

/* Where the joints cannot give way, the links are struck as free bodies, and the joints take the impact themselves. */
static void apply_lanes(const crm_sweep_job *job, sweep_bundle *bundle)
{
    jointed_event own;
    own.responder = ((const jointed_job *)job)->responder;
    own.swept = &bundle->swept;
    uint32_t bits = 0;
    if (own.responder->begin(own.responder->context, bundle->places.of, bundle->count))
        bits = wide_mask_bits(solve_through_joints(job, bundle, &own)) & wide_live_bits(bundle->count);
    if (bits) own.responder->apply(own.responder->context, bits);
    for (bits ^= wide_live_bits(bundle->count); bits; bits &= bits - 1)
        WIDE_NAME(crm_apply_impacts)(job, &bundle->places.of[lowest_bit(bits)], 1);
}

void WIDE_NAME(crm_apply_jointed)(const crm_sweep_job *job, const uint32_t *list, uint32_t count,
                                  const crm_responder *responder)
{
    const jointed_job own = {*job, responder};
    for (uint32_t first = 0; first < count; first += CRM_PAIR_CHUNK)
        for_each_bundle(&own.sweep, list + first, min_u32(CRM_PAIR_CHUNK, count - first), apply_lanes);
}
