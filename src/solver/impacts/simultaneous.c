/* Impacts of one moment that share bodies, solved as one problem.
 *
 * Each iteration solves every impact from the same velocities (Jacobi), so no order can make a symmetric impact
 * lopsided. A body in n impacts lends each a share 1 / n of its mass, which makes that converge (Tonge and others,
 * "Mass Splitting for Jitter-Free Parallel Rigid Body Simulation", 2012). However rough the impulses J still are after
 * the last iteration, one factor for the cluster then gives them the energy that Newton's law asks for:
 *
 *     s = J . (leaving speeds - u) / J . du,    over the normals
 *
 * The idea is from Smith and others, "Reflections on Simultaneous Impact", 2012. */
#include "solver/impacts/toi_event.h"

/* Of a cluster, and within each of those, of an impact's own points and friction. */
enum { MAX_ITERATIONS = 32, MAX_OWN_ITERATIONS = 2 };
#define CLUSTER_CONVERGED 1e-3f /* of its normal impulse */

typedef struct cluster_bundle {
    wide_impact impact; /* its `k` is that of the split masses */
    wide_contact_vector before, impulse;
    wide_motion changes[2]; /* that the last iteration made */
    wide_index places, ends[2];
    uint32_t count;
} cluster_bundle;

/* for_each_bundle passes on its first member. */
typedef struct cluster_job {
    crm_sweep_job sweep;
    const crm_clusters *clusters;
    cluster_bundle **end;
} cluster_job;

size_t WIDE_NAME(crm_cluster_bytes)(const crm_sweep_job *job, const crm_clusters *clusters)
{
    size_t count = 0;
    for (uint32_t first = 0; first < clusters->place_count; first += CRM_PAIR_CHUNK) {
        uint16_t of_kinds[CRM_PAIR_KIND_COUNT] = {0};
        for (uint32_t i = first; i < min_u32(first + CRM_PAIR_CHUNK, clusters->place_count); i++)
            count +=
                of_kinds[job->scene->pairs->flags[job->pairs[clusters->places[i]]] & CRM_PAIR_KINDS]++ % WIDE_LANES ==
                0;
    }
    return count * sizeof(cluster_bundle);
}

static crm_cluster *cluster_of(const crm_clusters *clusters, const cluster_bundle *bundle, size_t lane)
{
    return &clusters->all[clusters->bodies[max_u32(bundle->ends[0].of[lane], bundle->ends[1].of[lane])].cluster];
}

WIDE_INLINE wide_inverse_mass split(wide_inverse_mass mass, wide count)
{
    const wide_symmetric m = mass.angular;
    return (wide_inverse_mass){wide_scale(mass.linear, count),
                               {wide_mul(m.xx, count), wide_mul(m.yy, count), wide_mul(m.zz, count),
                                wide_mul(m.xy, count), wide_mul(m.xz, count), wide_mul(m.yz, count)}};
}

static void set_up(const crm_sweep_job *sweep, sweep_bundle *from)
{
    const cluster_job *const job = (const cluster_job *)sweep;
    cluster_bundle *const bundle = (*job->end)++;
    wide_toi_event event;
    WIDE_NAME(crm_prepare_toi_event)(sweep, from, &event);
    WIDE_NAME(crm_write_outcome)(sweep, from, &event, wide_zero());
    set_restitution(&event.impact, event.restitution);
    wide_floats counts[2];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        for (size_t side = 0; side < 2; side++) {
            bundle->ends[side].of[lane] = job->clusters->ends[2 * (size_t)from->places.of[lane] + side];
            counts[side].of[lane] = job->clusters->bodies[bundle->ends[side].of[lane]].impact_count;
        }
    }
    wide_contact_frame shared = event.impact.frame;
    shared.anchors.a = split(shared.anchors.a, wide_load(counts[0].of));
    shared.anchors.b = split(shared.anchors.b, wide_load(counts[1].of));
    bundle->impact = event.impact;
    WIDE_NAME(crm_find_contact_matrix)(&shared, &bundle->impact.k);
    bundle->before = event.impact.before;
    bundle->impulse = (wide_contact_vector){wide_vec3_zero(), wide_vec3_zero()};
    bundle->places = from->places;
    bundle->count = from->count;
}

WIDE_INLINE wide_contact_vector difference(wide_contact_vector a, wide_contact_vector b)
{
    return (wide_contact_vector){wide_vec3_sub(a.normal, b.normal), wide_vec3_sub(a.tangent, b.tangent)};
}

WIDE_INLINE wide_contact_vector change_so_far(const crm_clusters *clusters, const cluster_bundle *bundle)
{
    return contact_velocity(&bundle->impact.frame, wide_read_motion(WIDE_AT(clusters->bodies, bundle->ends[0].of)),
                            wide_read_motion(WIDE_AT(clusters->bodies, bundle->ends[1].of)));
}

static bool is_due(const crm_clusters *clusters, const cluster_bundle *bundle)
{
    for (size_t lane = 0; lane < bundle->count; lane++)
        if (!cluster_of(clusters, bundle, lane)->has_converged) return true;
    return false;
}

static void solve(const crm_clusters *clusters, cluster_bundle *bundle, bool is_first)
{
    wide_impact *const impact = &bundle->impact;
    wide_index converged;
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        converged.of[lane] = cluster_of(clusters, bundle, lane)->has_converged;
    const wide_mask is_done = wide_has_flag(converged.of, 1);

    /* What the velocities would be without this impact's own impulse, were its bodies as light as it takes them to be.
     */
    impact->before =
        difference((wide_contact_vector){wide_vec3_zero(), wide_vec3_zero()}, change_so_far(clusters, bundle));
    impact->before = difference(bundle->before, velocity_after(impact, bundle->impulse));
    wide_contact_vector impulse =
        is_first ? (wide_contact_vector){share_evenly(impact), wide_vec3_zero()} : bundle->impulse;
    WIDE_NAME(crm_solve_impact)(impact, wide_not(is_done), MAX_OWN_ITERATIONS, &impulse);

    const wide_contact_vector change = difference(impulse, bundle->impulse);
    bundle->impulse = impulse;
    bundle->changes[0] = bundle->changes[1] = (wide_motion){wide_vec3_zero(), wide_vec3_zero()};
    apply_impulse(&impact->frame, change, true, &bundle->changes[0], &bundle->changes[1]);
    const wide_floats total = wide_to_array(impulse.normal.z);
    const wide_floats moved = wide_to_array(
        wide_add(wide_abs(change.normal.z), wide_vec2_length((wide_vec2){change.tangent.x, change.tangent.y})));
    for (size_t lane = 0; lane < bundle->count; lane++) {
        cluster_of(clusters, bundle, lane)->impulse += total.of[lane];
        cluster_of(clusters, bundle, lane)->moved += moved.of[lane];
    }
}

/* Sums run one lane at a time, in the order of the list, so that they are the same for any width. */
static void pass_on(const crm_clusters *clusters, const cluster_bundle *bundle)
{
    crm_motion changes[2][WIDE_LANES];
    for (size_t side = 0; side < 2; side++) wide_write_motion(WIDE_FROM(changes[side], 0), bundle->changes[side]);
    for (size_t lane = 0; lane < bundle->count; lane++) {
        for (size_t side = 0; side < 2 && !cluster_of(clusters, bundle, lane)->has_converged; side++) {
            if (!bundle->ends[side].of[lane]) continue;
            crm_motion *const sum = &clusters->bodies[bundle->ends[side].of[lane]].change;
            sum->linear = vec3_add(sum->linear, changes[side][lane].linear);
            sum->angular = vec3_add(sum->angular, changes[side][lane].angular);
        }
    }
}

static bool check_convergence(const crm_clusters *clusters)
{
    bool have_all = true;
    for (crm_cluster *cluster = clusters->all; cluster < clusters->all + clusters->body_count; cluster++) {
        cluster->has_converged |= cluster->moved <= CLUSTER_CONVERGED * cluster->impulse;
        cluster->impulse = cluster->moved = 0;
        have_all &= cluster->has_converged;
    }
    return have_all;
}

static void sum_energies(const crm_clusters *clusters, const cluster_bundle *bundle)
{
    const wide_contact_vector change = change_so_far(clusters, bundle);
    wide leaving = wide_zero();
    for (size_t i = 0; i < bundle->impact.points; i++)
        leaving = wide_add_product(leaving, bundle->impact.point[i].impulse, bundle->impact.leaving_speed[i]);
    const wide_floats wanted =
        wide_to_array(wide_sub(leaving, wide_dot(bundle->impulse.normal, bundle->before.normal)));
    const wide_floats achieved = wide_to_array(wide_dot(bundle->impulse.normal, change.normal));
    const wide_floats before = wide_to_array(power(bundle->impulse, bundle->before)),
                      work = wide_to_array(power(bundle->impulse, change));
    for (size_t lane = 0; lane < bundle->count; lane++) {
        crm_cluster *const cluster = cluster_of(clusters, bundle, lane);
        cluster->wanted += wanted.of[lane];
        cluster->achieved += achieved.of[lane];
        cluster->power += before.of[lane];
        cluster->work += work.of[lane];
    }
}

/* No more than keeps the energy: see without_gain. */
static float scale_of(const crm_cluster *cluster)
{
    if (!(cluster->achieved > 0 && cluster->work > 0)) return 0;
    return max_float(min_float(cluster->wanted / cluster->achieved, -2 * cluster->power / cluster->work), 0);
}

static void finish(const crm_sweep_job *job, const crm_clusters *clusters, const cluster_bundle *end)
{
    for (const cluster_bundle *bundle = clusters->memory; bundle < end; bundle++) sum_energies(clusters, bundle);
    for (const cluster_bundle *bundle = clusters->memory; bundle < end; bundle++) {
        const wide_floats impulse = wide_to_array(bundle->impulse.normal.z);
        for (size_t lane = 0; lane < bundle->count; lane++)
            job->outcomes[bundle->places.of[lane]].impulse =
                impulse.of[lane] * scale_of(cluster_of(clusters, bundle, lane));
    }
    for (uint32_t first = 1; first < clusters->body_count; first += WIDE_LANES) {
        wide_index index, rows;
        wide_floats times, scales;
        for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
            const crm_cluster_body *const body =
                &clusters->bodies[index.of[lane] = min_u32(first + lane, clusters->body_count - 1)];
            rows.of[lane] = body->row;
            times.of[lane] = body->time;
            scales.of[lane] = scale_of(&clusters->all[body->cluster]);
        }
        const wide time = wide_load(times.of);
        const wide_motion change =
            wide_motion_scale(wide_read_motion(WIDE_AT(clusters->bodies, index.of)), wide_load(scales.of));
        WIDE_NAME(crm_redirect)(job, &rows, &time, &change);
    }
}

void WIDE_NAME(crm_apply_clusters)(const crm_sweep_job *job, const crm_clusters *clusters)
{
    cluster_bundle *const bundles = clusters->memory, *end = bundles;
    const cluster_job own = {*job, clusters, &end};
    for (uint32_t first = 0; first < clusters->place_count; first += CRM_PAIR_CHUNK)
        for_each_bundle(&own.sweep, clusters->places + first, min_u32(CRM_PAIR_CHUNK, clusters->place_count - first),
                        set_up);
    for (uint32_t iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        for (cluster_bundle *bundle = bundles; bundle < end; bundle++)
            if (is_due(clusters, bundle)) solve(clusters, bundle, iteration == 0);
        for (const cluster_bundle *bundle = bundles; bundle < end; bundle++)
            if (is_due(clusters, bundle)) pass_on(clusters, bundle);
        if (check_convergence(clusters)) break;
    }
    finish(job, clusters, end);
}
