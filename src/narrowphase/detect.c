/* Gives each pair its role, and a new manifold if it needs one. One pair per lane.
 *
 * Most pairs need no collision test. Each caches a separating axis n and a lower bound on the gap along it. With d the
 * relative translation over a step, and arc a bound on how far rotation moves any point of the two shapes:
 *
 *     gap += n . d_last - arc_last
 *     closing = arc_next - min(n . d_next, 0)
 *     recycle_distance -= |d_last| + arc_last
 *
 * 1. If gap >= closing + the speculative margin, the pair cannot touch in this step, and gets no role.
 * 2. If recycle_distance > 0 and closing is small, the old manifold is reused. This is contact recycling, as in Erin
 *    Catto's Box3D.
 * 3. The other pairs are sorted by shape kinds and collided. Points with a positive gap that may close within the step
 *    are kept as speculative contacts. */
#include "broadphase/motion_bounds.h"
#include "core/assert.h"
#include "narrowphase/by_kind.h"
#include "narrowphase/contact/buried.h"
#include "narrowphase/contact/far_plane.h"
#include "narrowphase/contact/large_sphere.h"
#include "narrowphase/contact/rocking.h"
#include "narrowphase/contact/warm_start.h"
#include "narrowphase/mesh/read.h"
#include "narrowphase/roles.h"

WIDE_INLINE wide closing_along(wide_vec3 normal, wide_motion_bound motion)
{
    return wide_sub(motion.arc, wide_min(wide_dot(normal, motion.translation), wide_zero()));
}

/* The triangles that the mid phase has left out, or would if it ran. It runs in each step for a pair that moves by its
 * slack. */
WIDE_INLINE wide_mask are_culled(const crm_pairs *pairs, const crm_step *step, uint32_t at, wide size, wide motion,
                                 wide gap)
{
    const wide slack = cull_slack(size, step);
    const wide_mask is_far = wide_or(wide_not(wide_less(motion, slack)),
                                     wide_greater(gap, wide_add(wide_speculative_margin(size, step), slack)));
    return wide_and(wide_and(wide_has_flag(pairs->flags + at, CRM_PAIR_TRIANGLES), is_far),
                    wide_less(wide_load_bytes(pairs->role + at), wide_splat(CRM_ROLE_KEPT)));
}

/* Cases 1 and 2: updates the bounds, and gives roles to the pairs whose manifold is recycled. Lists the pairs that need
 * a new one in `stale`, and returns their count. */
WIDE_INLINE uint32_t cull_and_recycle(const crm_scene *scene, const crm_step *step, uint32_t first, uint32_t end,
                                      uint32_t *stale)
{
    const crm_pairs pairs = *scene->pairs;
    uint32_t stale_count = 0;
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        const wide_motion_bound last = last_motion_bound(scene->colliders, pairs.a + at, pairs.b + at),
                                next = next_motion_bound(scene->colliders, pairs.a + at, pairs.b + at);
        const wide_quad axis = wide_read(WIDE_FROM(pairs.axis, at), 0);
        const wide_mask is_whole_mesh = wide_has_flag(pairs.flags + at, CRM_PAIR_WHOLE_MESH);
        wide gap = wide_add(wide_load(pairs.gap + at), wide_sub(wide_dot(wide_xyz(axis), last.translation), last.arc));
        gap =
            wide_select(are_culled(&pairs, step, at, axis.w, distance_of(next), gap), wide_splat(CRM_CULLED_GAP), gap);
        const wide recycle_distance =
            wide_sub(wide_load(pairs.recycle_distance + at), wide_keep(wide_not(is_whole_mesh), distance_of(last)));
        memset(pairs.role + at, 0, WIDE_LANES);
        wide_store(pairs.gap + at, gap);
        wide_store(pairs.recycle_distance + at, recycle_distance);
        wide_store(pairs.impulse + at, wide_zero());

        const wide closing = closing_along(wide_xyz(axis), next);
        const uint32_t near_bits =
            wide_mask_bits(wide_less(gap, wide_add(closing, wide_speculative_margin(axis.w, step)))) &
            wide_live_bits(end - at) & ~wide_mask_bits(is_whole_mesh);
        /* A manifold holds only the points that were within reach, so a sudden approach also makes it stale. */
        const wide_mask recyclable = wide_and(
            wide_greater(recycle_distance, wide_zero()),
            wide_less(closing, wide_add(wide_times(axis.w, CRM_FINE_CCD_DISTANCE), wide_splat(step->fall_distance))));
        const uint32_t recycled_bits = near_bits & wide_mask_bits(recyclable);

        wide_index index;
        for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
            stale[stale_count] = index.of[lane] = at + lane;
            stale_count += (near_bits & ~recycled_bits) >> lane & 1;
        }
        if (recycled_bits)
            give_roles(&pairs, step, index.of, pairs.flags + at, axis.w,
                       (wide_outlook){closing, closing, distance_of(next), gap}, wide_times(axis.w, CRM_CCD_DISTANCE),
                       recycled_bits, recycled_bits);
    }
    return stale_count;
}

/* Passes the old points' impulses to the new patch, in those of the lanes that have a contact. */
WIDE_INLINE void warm_start_contacts(const crm_contact_pool *pool, wide_index contact, wide_index flags,
                                     uint32_t lane_bits, wide size, size_t points, wide_patch *patch)
{
    uint32_t contact_bits = 0;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) contact_bits |= (uint32_t)(contact.of[lane] != 0) << lane;
    contact_bits &= lane_bits;
    if (!contact_bits) return;
    crm_contact sink;
    const wide_records contacts = WIDE_AT(pool->contacts.items, contact.of);
    carry_impulses(contacts, wide_records_only(contacts, contact_bits, &sink),
                   wide_has_flag(flags.of, CRM_PAIR_EXTENDED_MATERIAL), wide_has_flag(flags.of, CRM_PAIR_MERGED), size,
                   points, patch);
}

/* Between tumbling bodies the load comes and goes. Their strain is reset, so that it does not raise the island's
 * substep multiplier. A link that is pressed deep is not tumbling. */
WIDE_INLINE wide_mask keeps_strain(const crm_step *step, wide_mask has_link, wide size, wide motion, wide gap)
{
    return wide_or(
        wide_and(has_link, wide_less(gap, wide_times(size, -CRM_PRESSED_DEPTH))),
        wide_less(motion, wide_add(wide_times(size, CRM_FINE_CCD_DISTANCE), wide_splat(step->fall_distance))));
}

WIDE_INLINE void prefetch_bundle(const crm_scene *scene, uint32_t kinds, size_t points, const wide_index *index,
                                 const wide_index *contact)
{
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        crm_prefetch(&scene->pool->contacts.items[contact->of[lane]]);
        if (kinds_have_triangles(kinds)) crm_prefetch(&scene->pairs->triangles[index->of[lane]]);
        if (points > 1) crm_prefetch(&scene->pool->contacts.items[contact->of[lane]].twist);
    }
}

/* The share of its size that a pair may move before its manifold is computed again. */
WIDE_INLINE wide recycle_share(uint32_t kinds, size_t points, wide_mask rocks)
{
    const float share = points == 1        ? CRM_ROUND_RECYCLE_DISTANCE
                        : has_curve(kinds) ? CRM_CURVED_RECYCLE_DISTANCE
                                           : CRM_FLAT_RECYCLE_DISTANCE;
    return wide_select(rocks, wide_splat(CRM_ROCKING_RECYCLE_DISTANCE), wide_splat(share));
}

/* Stores what the next steps cull and recycle by, and clears the pairs' roles. */
WIDE_INLINE void cache_gaps(const crm_pairs *pairs, const wide_index *index, wide gap, wide recycle_distance,
                            wide_mask at_rest)
{
    const wide_floats gaps = wide_to_array(gap), distances = wide_to_array(recycle_distance);
    const wide_floats strain = wide_to_array(wide_keep(at_rest, wide_gather(pairs->strain, *index)));
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        pairs->gap[index->of[lane]] = gaps.of[lane];
        pairs->recycle_distance[index->of[lane]] = distances.of[lane];
        pairs->strain[index->of[lane]] = strain.of[lane];
        pairs->role[index->of[lane]] = 0;
    }
}

/* A bouncy pair keeps only the points that close slowly. A speculative point would stop an incoming corner without
 * restitution, so the sweep handles that corner. */
WIDE_INLINE wide most_kept_closing(const crm_pairs *pairs, const crm_step *step, const wide_index *index,
                                   const wide_index *flags)
{
    const wide_mask bouncy = wide_has_flag(flags->of, CRM_PAIR_BOUNCY);
    if (!wide_any(bouncy)) return wide_splat(INFINITY);
    return wide_select(bouncy, closing_without_bounce(step, closing_per_rebound(pairs, index->of)),
                       wide_splat(INFINITY));
}

/* A bundle of pairs, with their shapes in world axes. */
typedef struct placed_pair {
    const wide_index *row_a, *row_b;
    const wide_placement *a, *b;
    const wide_pair_detail *detail;
    const wide_vec3 *centre_offset;
} placed_pair;

/* The lanes that may touch in this step. Where that is in doubt, it first tightens the outlook. */
WIDE_INLINE wide_mask find_near(const crm_bodies *bodies, const crm_step *step, uint32_t kinds, const placed_pair *pair,
                                const wide_vec3 *normal, wide arc, wide size, wide_mask are_dynamic,
                                wide_outlook *outlook)
{
    const wide margin = wide_speculative_margin(size, step);
    wide_mask near = wide_less(outlook->gap, wide_add(outlook->closing, margin));
    const wide_mask turns_far = wide_greater(arc, wide_times(size, CRM_SPECULATIVE_MARGIN)),
                    may_miss = wide_and(are_dynamic, wide_greater(outlook->gap, margin));
    if (!wide_any(wide_and(near, wide_or(turns_far, may_miss)))) return near;
    const wide_motion velocity_a = mean_velocity(bodies, step, pair->row_a),
                      velocity_b = mean_velocity(bodies, step, pair->row_b);
    const wide_moving_shape a = {pair->a, &pair->detail->a, &velocity_a}, b = {pair->b, &pair->detail->b, &velocity_b};
    near = wide_and_not(near, wide_and(may_miss, spheres_miss(step, a, b, *pair->centre_offset, margin)));
    if (wide_any(wide_and(near, turns_far)))
        tighten(step, kinds, a, b, pair->centre_offset, normal, wide_and(near, turns_far), outlook);
    return wide_and(near, wide_less(outlook->gap, wide_add(outlook->closing, margin)));
}

/* Case 3, for one bundle: computes the manifold, caches its axis and gap, sets the role, and warm-starts an existing
 * contact. A sphere with `points` above 1 is a large one: see large_sphere.h. */
WIDE_INLINE void collide_bundle(const crm_scene *scene, const crm_step *step, uint32_t kinds, size_t points,
                                wide_index index, bool is_again)
{
    const crm_bodies *const bodies = scene->bodies;
    const crm_colliders *const colliders = scene->colliders;
    const crm_pairs *const pairs = scene->pairs;
    const wide_index contact = wide_gather_indices(pairs->contact, index);
    prefetch_bundle(scene, kinds, points, &index, &contact);
    const wide_index a = wide_gather_indices(pairs->a, index), row_a = wide_rows_of_colliders(bodies, colliders, a);
    const wide_index b = wide_gather_indices(pairs->b, index), row_b = wide_rows_of_colliders(bodies, colliders, b);
    wide_quat rotation_b = wide_read(WIDE_AT(bodies->rotation, row_b.of), 0);
    wide_placement shape_a = wide_read_placement(colliders, a), shape_b = wide_read_placement(colliders, b);
    wide_vec3 centre_offset =
        kinds % CRM_SHAPE_KINDS == CRM_PLANE
            ? WIDE_NAME(crm_centre_offset_to_plane)(bodies, row_a, row_b, wide_quat_mul(rotation_b, shape_b.rotation))
            : wide_centre_offset(bodies, row_a, row_b);
    const wide_motion_bound next = next_motion_bound(colliders, a.of, b.of);
    const wide_quad axis = wide_read(WIDE_AT(pairs->axis, index.of), 0);
    const wide size = axis.w, margin = wide_speculative_margin(size, step), motion = distance_of(next);
    wide_index flags = wide_gather_indices(pairs->flags, index);
    wide_pair_detail detail;
    read_pair_detail(colliders, kinds, a, b, wide_xyz(axis), &detail);
    read_seams(pairs, index, &flags, &detail);
    if (kinds_have_triangles(kinds)) read_triangles(scene, index, &shape_a, &shape_b, &centre_offset, &detail);

    const wide_index flags_a = wide_gather_indices(bodies->flags, row_a),
                     flags_b = wide_gather_indices(bodies->flags, row_b);
    detail.planar = wide_and(stays_in_plane(&flags_a), stays_in_plane(&flags_b));
    const wide_mask coincide = wide_and(wide_vec3_equal(centre_offset, wide_vec3_zero()), are_both_dynamic(&flags));
    if (wide_any(coincide)) scatter(&row_a, &row_b, coincide, detail.planar, &size, &centre_offset);
    const wide_mask is_braced = either_has(&flags_a, &flags_b, CRM_BODY_BRACED),
                    has_link = either_has(&flags_a, &flags_b, CRM_BODY_IS_LINK);
    const wide_mask lies_on_mesh =
        kinds_have_triangles(kinds) ? either_has(&flags_a, &flags_b, CRM_BODY_CONSTRAINED) : wide_false();

    wide_quat rotation_a = wide_read(WIDE_AT(bodies->rotation, row_a.of), 0);
    wide_mask rocks =
        wide_and(may_rock(kinds, &flags, &shape_a, &shape_b, size, is_braced, lies_on_mesh),
                 wide_less(motion, max_rocking_motion(step, kinds, &shape_a, &shape_b, axis, next.translation)));
    if (wide_any(rocks))
        rocks = advance_to_mid_step(rocks, &flags, mid_step_displacement(bodies, &row_a, step->dt),
                                    mid_step_displacement(bodies, &row_b, step->dt), &rotation_a, &rotation_b,
                                    &centre_offset);
    shape_a = wide_rotate_placement(shape_a, rotation_a);
    shape_b = wide_rotate_placement(shape_b, rotation_b);

    wide_manifold manifold;
    if (points > 1 && kinds_have_one_point(kinds))
        collide_with_large_sphere(step, kinds, shape_a, shape_b, &detail.b, centre_offset, wide_add(motion, margin),
                                  &manifold);
    else
        collide_placed(kinds, &shape_a, &shape_b, &detail, centre_offset, wide_add(motion, margin), points, &manifold);
    if (wide_any(rocks))
        rewind_gaps(rocks, mid_step_displacement(bodies, &row_a, step->dt),
                    mid_step_displacement(bodies, &row_b, step->dt), centre_offset, points,
                    wide_times(wide_add(wide_dot(manifold.normal, next.translation), next.arc), 0.5f), &manifold);
    wide_write(WIDE_AT(pairs->axis, index.of), 0, wide_quad_of(manifold.normal, size));
    wide_outlook outlook = {closing_along(manifold.normal, next), closing_along(manifold.normal, next), motion,
                            manifold.separation};
    const wide_mask near =
        find_near(bodies, step, kinds, &(placed_pair){&row_a, &row_b, &shape_a, &shape_b, &detail, &centre_offset},
                  &manifold.normal, next.arc, size, are_both_dynamic(&flags), &outlook);
    cache_gaps(pairs, &index, manifold.separation, wide_keep(near, wide_mul(size, recycle_share(kinds, points, rocks))),
               keeps_strain(step, has_link, size, outlook.motion, manifold.separation));
    const wide_vec3 between = wide_vec3_add(centre_offset, wide_vec3_sub(shape_b.offset, shape_a.offset));
    const wide_mask buried = flag_buried(pairs, step, index, &flags, wide_vec3_equal(wide_xyz(axis), wide_vec3_zero()),
                                         &manifold, between, size);
    if (wide_any(buried)) push_from_centres(buried, detail.planar, &shape_a.offset, &between, &manifold);
    /* The results for a pair that is not near must not depend on the other lanes of its bundle. */
    const uint32_t near_bits = wide_mask_bits(near);
    if (!near_bits) {
        flag_points(pairs, index, 0, 0);
        return;
    }

    const wide kept_closing =
        wide_min(closing_along(manifold.normal, next), most_kept_closing(pairs, step, &index, &flags));
    wide_patch patch;
    patch_from_manifold(&manifold, centre_offset, size, wide_add(kept_closing, margin), points, &patch);
    flag_points(pairs, index, near_bits & wide_mask_bits(patch.has_point),
                near_bits & wide_mask_bits(patch.has_several));
    /* A contact with no point left is about to be closed, and keeps its load for a neighbour: see clusters.h. */
    const uint32_t kept_bits = is_again ? near_bits : near_bits & wide_mask_bits(patch.has_point);
    warm_start_contacts(scene->pool, contact, flags, kept_bits, size, points, &patch);
    flags = wide_gather_indices(pairs->flags, index);
    /* A triangle that the body has rolled onto by mid step takes over the load. A sweep would start before that. */
    const wide_mask takes_load = wide_and(wide_and(rocks, lies_on_mesh), wide_less(manifold.gap[0], wide_zero()));
    for (uint32_t bits = wide_mask_bits(takes_load); bits; bits &= bits - 1)
        flags.of[lowest_bit(bits)] |= CRM_PAIR_LOADED;

    /* A pair that will touch in this step is swept from a smaller motion on, unless the soft solver would take it
     * anyway: see sweep.c. The last relaxation looks one substep past the end of the step. */
    const wide_mask needs_fine_ccd =
        wide_and_not(wide_less(manifold.separation, wide_times(outlook.closing, 1 + 1.25f * step->h / step->dt)),
                     kinds_have_triangles(kinds) ? lies_on_mesh : wide_or(is_braced, has_link));
    const wide sweep_distance =
        wide_mul(size, wide_select(needs_fine_ccd, wide_splat(CRM_FINE_CCD_DISTANCE), wide_splat(CRM_CCD_DISTANCE)));
    give_roles(pairs, step, index.of, flags.of, size, outlook, sweep_distance, near_bits, WIDE_ALL_BITS);
}

static void collide_by_kind(const crm_scene *scene, const crm_step *step, const uint32_t *list, uint32_t count,
                            bool is_again)
{
    crm_by_kind sorted;
    crm_sort_by_kind(scene->pairs, NULL, list, count, &sorted);
    for (uint32_t run = 0; run < sorted.run_count; run++) {
        const uint32_t kinds = sorted.runs[run].kinds, first = sorted.runs[run].first, end = sorted.runs[run].end;
        CRM_ASSERT(kinds / CRM_SHAPE_KINDS <= kinds % CRM_SHAPE_KINDS);
        uint32_t first_patch = first;
        if (kinds_have_one_point(kinds))
            first_patch +=
                WIDE_NAME(crm_partition_large_spheres)(scene, step, kinds, sorted.items + first, end - first);
        for (uint32_t at = first; at < end;) {
            const bool are_patches = at >= first_patch;
            const uint32_t stop = min_u32(at + WIDE_LANES, are_patches ? end : first_patch);
            collide_bundle(scene, step, kinds, are_patches ? MAX_POINTS : 1, wide_index_from(sorted.items, at, stop),
                           is_again);
            at = stop;
        }
    }
}

static void collide_listed(const crm_scene *scene, const crm_step *step, const uint32_t *list, uint32_t count)
{
    collide_by_kind(scene, step, list, count, true);
}

static uint32_t detect(const crm_scene *scene, const crm_step *step, uint32_t first, uint32_t end)
{
    CRM_ASSERT(end - first <= CRM_PAIR_CHUNK && end <= scene->pairs->rows.count);
    uint32_t stale[CRM_PAIR_CHUNK + 1]; /* the branchless append writes one past the count */
    const uint32_t count = cull_and_recycle(scene, step, first, end, stale);
    collide_by_kind(scene, step, stale, count, false);
    return count;
}

const crm_narrow_kernels WIDE_NAME(crm_narrow_kernels) = {detect, collide_listed};
