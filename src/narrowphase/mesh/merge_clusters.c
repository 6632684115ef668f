/* Merges each cluster's manifolds into its leader's contact, one cluster per lane. See clusters.h. */
#include "narrowphase/contact/warm_start.h"
#include "narrowphase/mesh/clusters.h"
#include "narrowphase/pairs/merge.h"

/* The contacts' points, from a's centre of mass, in the lanes whose bits are set. */
static void read_manifold(const crm_scene *scene, const wide_index *pairs, uint32_t lane_bits, wide_manifold *manifold)
{
    const wide_records contacts =
        WIDE_AT(scene->pool->contacts.items, wide_gather_indices(scene->pairs->contact, *pairs).of);
    const wide_vec3 centre = wide_xyz(wide_read(contacts, offsetof(crm_contact, arm_a)));
    const wide_axes basis =
        wide_contact_basis(manifold->normal = wide_xyz(wide_read(contacts, offsetof(crm_contact, normal))));
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide_point point = read_point(contacts, i);
        manifold->point[i] = wide_sub_scaled(wide_add_scaled(centre, basis.y, point.lever_x), basis.x, point.lever_y);
        manifold->gap[i] = wide_select(wide_and(is_present(point.gap), wide_mask_of_bits(lane_bits)), point.gap,
                                       wide_splat(CRM_NO_GAP));
    }
}

/* The points chosen so far. `at` has their positions from the first, in perspective: see merge.h. */
typedef struct selection {
    wide_manifold manifold;
    wide_axes basis;
    wide_vec2 at[MAX_POINTS];
    wide score, min_score, rise;
} selection;

/* The criteria of reduce.h. */
WIDE_INLINE wide score_of(const selection *chosen, size_t slot, wide_vec3 point, wide gap, wide_vec2 at)
{
    if (slot == 0) return wide_sub(wide_times(wide_length(point), OUTWARD_BIAS), gap);
    if (slot == 1) return wide_vec2_dot(at, at);
    const wide area = wide_vec2_cross(chosen->at[1], at);
    if (slot == 2) return wide_abs(area);
    const wide winding = wide_vec2_cross(chosen->at[1], chosen->at[2]);
    const wide past_first = wide_flip_sign(area, wide_neg(winding)),
               past_last = wide_flip_sign(wide_vec2_cross(chosen->at[2], at), winding);
    return wide_max(wide_max(past_first, past_last),
                    wide_neg(wide_add(wide_abs(winding), wide_add(past_first, past_last))));
}

/* Puts the best of a manifold's points in the slot, if it beats the one there. */
static void offer_points(const wide_manifold *other, size_t slot, selection *chosen)
{
    wide_manifold *const own = &chosen->manifold;
    /* A leader that has just lost its points has lost the face's normal too. */
    own->normal =
        wide_vec3_select(wide_and_not(is_present(other->gap[0]), is_present(own->gap[0])), other->normal, own->normal);
    const wide_mask merges = wide_greater(wide_dot(own->normal, other->normal), wide_splat(MERGE_COSINE));
    WIDE_NO_UNROLL
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide_mask is_usable = wide_and(merges, is_present(other->gap[i]));
        if (!wide_any(is_usable)) continue;
        const wide gap = wide_keep(is_usable, other->gap[i]);
        wide_vec2 at = {wide_zero(), wide_zero()};
        wide min_score = chosen->min_score;
        if (slot > 0) {
            const wide_vec3 offset = wide_vec3_sub(other->point[i], own->point[0]);
            const wide height = wide_keep(is_usable, wide_max(wide_sub(gap, own->gap[0]), wide_zero()));
            const wide scale = wide_div(chosen->rise, wide_add(chosen->rise, height));
            at = wide_vec2_scale((wide_vec2){wide_dot(offset, chosen->basis.x), wide_dot(offset, chosen->basis.y)},
                                 scale);
            /* The perspective shrinks the spacing too, so the raised corners of a tilted face stay distinct. */
            min_score = wide_mul(min_score, wide_square(scale));
        }
        const wide score = score_of(chosen, slot, other->point[i], gap, at);
        const wide_mask wins = wide_and(is_usable, wide_greater(score, wide_max(chosen->score, min_score)));
        chosen->score = wide_select(wins, score, chosen->score);
        chosen->at[slot] = wide_vec2_select(wins, at, chosen->at[slot]);
        own->point[slot] = wide_vec3_select(wins, other->point[i], own->point[slot]);
        own->gap[slot] = wide_select(wins, gap, own->gap[slot]);
    }
}

static void offer_cluster(const crm_contact_clusters *clusters, const wide_index *leaders, wide_index next, size_t slot,
                          selection *chosen)
{
    wide_index members = *leaders;
    for (uint32_t lane_bits = WIDE_ALL_BITS; lane_bits;) {
        wide_manifold other;
        read_manifold(clusters->scene, &members, lane_bits, &other);
        offer_points(&other, slot, chosen);
        lane_bits = 0;
        for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
            if (!next.of[lane]) continue;
            const crm_follower member = clusters->followers.items[next.of[lane] - 1];
            clusters->scene->pairs->flags[members.of[lane] = member.pair] |= CRM_PAIR_MERGED;
            next.of[lane] = member.next;
            lane_bits |= 1u << lane;
        }
    }
}

/* Each point is chosen from the whole cluster. Merging two manifolds at a time would lose corners of the face to points
 * that only seem to be corners until the rest has been seen. The perspective must not hide the points that gravity can
 * close in a step, or a thin body would be held only on its low side, and would rock itself through the mesh. */
static void select_points(const crm_contact_clusters *clusters, const wide_index *leaders, const wide_index *followers,
                          wide size, float fall_distance, selection *chosen)
{
    *chosen = (selection){.manifold.normal = {wide_zero(), wide_one(), wide_zero()},
                          .min_score = wide_splat(-CRM_NO_GAP),
                          .rise = wide_max(wide_times(size, MERGE_RISE), wide_splat(fall_distance))};
    clear_points_from(&chosen->manifold, 0);
    const wide spacing = wide_times(size, MERGE_SPACING);
    WIDE_NO_UNROLL
    for (size_t slot = 0; slot < MAX_POINTS; slot++) {
        chosen->score = wide_splat(-CRM_NO_GAP);
        offer_cluster(clusters, leaders, *followers, slot, chosen);
        const wide_mask goes_on = is_present(chosen->manifold.gap[slot]);
        if (!wide_any(goes_on)) break;
        if (slot == 0) chosen->basis = wide_contact_basis(chosen->manifold.normal);
        const wide base = slot == 0 ? spacing : wide_sqrt(wide_vec2_dot(chosen->at[1], chosen->at[1]));
        chosen->min_score = wide_select(goes_on, wide_mul(base, spacing), wide_splat(INFINITY));
    }
}

static void merge_bundle(const crm_contact_clusters *clusters, const crm_step *step, wide_index index)
{
    const crm_scene *const scene = clusters->scene;
    wide_index leaders, followers;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        leaders.of[lane] = clusters->all.items[index.of[lane]].leader;
        followers.of[lane] = clusters->all.items[index.of[lane]].first_follower;
    }
    const wide size = wide_read(WIDE_AT(scene->pairs->axis, leaders.of), 0).w;
    selection chosen;
    select_points(clusters, &leaders, &followers, size, step->fall_distance, &chosen);

    const wide_records contacts =
        WIDE_AT(scene->pool->contacts.items, wide_gather_indices(scene->pairs->contact, leaders).of);
    const wide_quad arm_a = wide_read(contacts, offsetof(crm_contact, arm_a)),
                    arm_b = wide_read(contacts, offsetof(crm_contact, arm_b));
    const wide_vec3 centre_offset = wide_vec3_sub(wide_xyz(arm_a), wide_xyz(arm_b));
    wide_patch patch;
    patch_from_manifold(&chosen.manifold, centre_offset, size, wide_splat(0.5f * CRM_ABSENT_GAP), MAX_POINTS, &patch);
    wide_point own[MAX_POINTS];
    for (size_t i = 0; i < MAX_POINTS; i++) own[i] = read_point(contacts, i);
    const wide_quad angular = wide_read(contacts, offsetof(crm_contact, rolling_x));
    const wide_vec3 load = wide_vec3_add(load_on(own), (wide_vec3){angular.x, angular.y, wide_zero()});
    WIDE_NAME(crm_spread_load)(about_new_centre(load, wide_xyz(arm_a), &patch), size, &patch);
    wide_write(
        contacts, offsetof(crm_contact, rolling_x),
        wide_quad_of((wide_vec3){wide_zero(), wide_zero(), wide_keep(patch.has_several, angular.z)}, wide_zero()));
    write_patch(contacts, &patch, MAX_POINTS, wide_read(contacts, offsetof(crm_contact, normal)).w, arm_a.w, arm_b.w);
    flag_points(scene->pairs, leaders, wide_mask_bits(patch.has_point), wide_mask_bits(patch.has_several));
    for (size_t lane = 0; lane < WIDE_LANES; lane++) scene->pairs->flags[leaders.of[lane]] |= CRM_PAIR_MERGED;
}

static void merge(const crm_contact_clusters *clusters, const crm_step *step, const uint32_t *list, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += WIDE_LANES)
        merge_bundle(clusters, step, wide_index_from(list, first, count));
}

const crm_merge_kernels WIDE_NAME(crm_merge_kernels) = {merge};
