/* Merges each cluster's manifolds into its leader's contact, one cluster per lane. See clusters.h. */
#include "narrowphase/contact/warm_start.h"
#include "narrowphase/mesh/selection.h"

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

/* Walks a cluster in each lane. The lanes whose bits are set have a pair that is still to be read. */
typedef struct cluster_cursor {
    wide_index pairs, next;
    uint32_t lane_bits;
} cluster_cursor;

static void read_member(const crm_contact_clusters *clusters, cluster_cursor *cursor, wide_manifold *manifold)
{
    read_manifold(clusters->scene, &cursor->pairs, cursor->lane_bits, manifold);
    cursor->lane_bits = 0;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        if (!cursor->next.of[lane]) continue;
        const crm_follower member = clusters->followers.items[cursor->next.of[lane] - 1];
        clusters->scene->pairs->flags[cursor->pairs.of[lane] = member.pair] |= CRM_PAIR_MERGED;
        cursor->next.of[lane] = member.next;
        cursor->lane_bits |= 1u << lane;
    }
}

/* Most clusters are small, and are read only once. */
enum { KEPT_MEMBERS = 8 };

typedef struct cluster_members {
    const crm_contact_clusters *clusters;
    wide_manifold kept[KEPT_MEMBERS];
    uint32_t kept_count;
    cluster_cursor rest;
} cluster_members;

static void offer_members(void *context, selection *chosen)
{
    const cluster_members *const members = context;
    for (uint32_t i = 0; i < members->kept_count; i++) offer_points(&members->kept[i], chosen);
    for (cluster_cursor cursor = members->rest; cursor.lane_bits;) {
        wide_manifold manifold;
        read_member(members->clusters, &cursor, &manifold);
        offer_points(&manifold, chosen);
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
    cluster_members members;
    members.clusters = clusters;
    cluster_cursor cursor = {leaders, followers, WIDE_ALL_BITS};
    for (members.kept_count = 0; members.kept_count < KEPT_MEMBERS && cursor.lane_bits; members.kept_count++)
        read_member(clusters, &cursor, &members.kept[members.kept_count]);
    members.rest = cursor;
    selection chosen;
    select_points(offer_members, &members, size, step->fall_distance, &chosen);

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
