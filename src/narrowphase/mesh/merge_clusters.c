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

static void merge_bundle(const crm_contact_clusters *clusters, wide_index index)
{
    const crm_scene *const scene = clusters->scene;
    wide_index leaders, next;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        leaders.of[lane] = clusters->all.items[index.of[lane]].leader;
        next.of[lane] = clusters->all.items[index.of[lane]].first_follower;
    }
    const wide size = wide_read(WIDE_AT(scene->pairs->axis, leaders.of), 0).w;
    wide_manifold merged, other;
    read_manifold(scene, &leaders, WIDE_ALL_BITS, &merged);
    for (;;) {
        wide_index followers = leaders;
        uint32_t lane_bits = 0;
        for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
            if (!next.of[lane]) continue;
            const crm_follower member = clusters->followers.items[next.of[lane] - 1];
            scene->pairs->flags[followers.of[lane] = member.pair] |= CRM_PAIR_MERGED;
            next.of[lane] = member.next;
            lane_bits |= 1u << lane;
        }
        if (!lane_bits) break;
        read_manifold(scene, &followers, lane_bits, &other);
        /* A leader that has just lost its points has lost the face's normal too. */
        const wide_mask is_empty = wide_and_not(is_present(other.gap[0]), is_present(merged.gap[0]));
        other.normal = merged.normal = wide_vec3_select(is_empty, other.normal, merged.normal);
        for (size_t i = 0; i < MAX_POINTS; i++) {
            merged.point[i] = wide_vec3_select(is_empty, other.point[i], merged.point[i]);
            merged.gap[i] = wide_select(is_empty, other.gap[i], merged.gap[i]);
        }
        merge_manifolds(&merged, &other, &size);
    }

    const wide_records contacts =
        WIDE_AT(scene->pool->contacts.items, wide_gather_indices(scene->pairs->contact, leaders).of);
    const wide_quad arm_a = wide_read(contacts, offsetof(crm_contact, arm_a)),
                    arm_b = wide_read(contacts, offsetof(crm_contact, arm_b));
    const wide_vec3 centre_offset = wide_vec3_sub(wide_xyz(arm_a), wide_xyz(arm_b));
    wide_patch patch;
    patch_from_manifold(&merged, centre_offset, size, wide_splat(0.5f * CRM_ABSENT_GAP), MAX_POINTS, &patch);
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

static void merge(const crm_contact_clusters *clusters, const uint32_t *list, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += WIDE_LANES)
        merge_bundle(clusters, wide_index_from(list, first, count));
}

const crm_merge_kernels WIDE_NAME(crm_merge_kernels) = {merge};
