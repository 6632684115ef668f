/* Dividing each group's mechanisms among systems. */
#include "solver/joints/schedule.h"

#include "core/counting_sort.h"

/* A system of this many joints stays in a core's L2 cache through a substep, and has few idle lanes. */
enum { SYSTEM_JOINTS = 384 };

void crm_schedule_free(crm_joint_schedule *schedule)
{
    const carom_allocator *const allocator = schedule->systems.allocator;
    crm_mechanisms_free(&schedule->mechanisms);
    crm_systems_free(&schedule->systems);
    CRM_FREE(allocator, &schedule->group_of);
    CRM_FREE(allocator, &schedule->system_ends);
    CRM_FREE(allocator, &schedule->keys);
    CRM_FREE(allocator, &schedule->key_ends);
    CRM_FREE(allocator, &schedule->sorted);
}

static void forget_systems(crm_joint_schedule *schedule)
{
    crm_systems_clear(&schedule->systems);
    schedule->group_of.count = schedule->system_ends.count = 0;
}

bool crm_schedule_add_mechanisms(crm_joint_schedule *schedule, uint32_t first_active)
{
    const crm_scene *const scene = schedule->systems.scene;
    return crm_mechanisms_add(&schedule->mechanisms, scene->joints, scene->bodies, first_active);
}

bool crm_schedule_update_mechanisms(crm_joint_schedule *schedule, crm_joints *joints)
{
    if (joints->is_planned) return true;
    crm_mechanisms_clear(&schedule->mechanisms);
    forget_systems(schedule);
    joints->is_planned = crm_schedule_add_mechanisms(schedule, 0);
    return joints->is_planned;
}

/* As `group_of` holds it. */
static uint32_t group_of_mechanism(const crm_joint_schedule *schedule, const crm_groups *groups, uint32_t mechanism)
{
    const crm_mechanisms *const mechanisms = &schedule->mechanisms;
    const uint32_t slot = mechanisms->bodies.items[mechanisms->all.items[mechanism].first_body];
    const uint32_t group = crm_group_of(groups, crm_node_of(schedule->systems.scene->bodies, slot, true));
    return 2 * group + (groups->groups.items[group].depth > 0);
}

/* Cuts the list into systems of about equal size, or of one mechanism each. */
static bool add_systems(crm_joint_schedule *schedule, const uint32_t *list, uint32_t count, bool are_iterated,
                        uint32_t *borrowed)
{
    const crm_mechanism *const all = schedule->mechanisms.all.items;
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) total += all[list[i]].joint_count;
    const uint32_t share = total && !are_iterated ? crm_chunk_count(total, crm_chunk_count(total, SYSTEM_JOINTS)) : 1;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        for (uint32_t joints = 0; end < count && joints < share; end++) joints += all[list[end]].joint_count;
        if (!crm_systems_add(&schedule->systems, &schedule->mechanisms, list + first, end - first, borrowed))
            return false;
    }
    return true;
}

/* The list is in order of prototype. Instances that fill lanes get systems of their own, and the rest are mixed. */
static bool add_exact_systems(crm_joint_schedule *schedule, uint32_t *list, uint32_t count, uint32_t *borrowed)
{
    const crm_mechanism *const all = schedule->mechanisms.all.items;
    uint32_t mixed_count = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < min_u32(count, first + schedule->systems.lane_count) &&
               all[list[end]].prototype == all[list[first]].prototype)
            end++;
        if (!crm_instances_fill_lanes(&schedule->systems, end - first))
            for (uint32_t i = first; i < end; i++) list[mixed_count++] = list[i];
        else if (!crm_systems_add(&schedule->systems, &schedule->mechanisms, list + first, end - first, borrowed))
            return false;
    }
    return add_systems(schedule, list, mixed_count, false, borrowed);
}

/* Makes systems for the mechanisms that have none, which are in the groups from `first_group` on. */
static bool assign_rest(crm_joint_schedule *schedule, const crm_groups *groups, uint32_t first_group)
{
    const carom_allocator *const allocator = schedule->systems.allocator;
    const uint32_t first = schedule->group_of.count, count = schedule->mechanisms.all.count - first;
    const uint32_t key_count = 2 * (groups->groups.count - first_group);
    if (count == 0) return true;
    if (!(CRM_RESERVE(allocator, &schedule->group_of, (size_t)first + count) &&
          CRM_RESERVE(allocator, &schedule->system_ends, groups->groups.count) &&
          CRM_RESERVE(allocator, &schedule->keys, count) &&
          CRM_RESERVE(allocator, &schedule->sorted, 2 * (size_t)count) &&
          CRM_RESERVE(allocator, &schedule->key_ends, max_u32(key_count, first + count))))
        return false;
    const crm_mechanism *const all = schedule->mechanisms.all.items;
    uint32_t *const keys = schedule->keys.items, *const ends = schedule->key_ends.items;
    uint32_t *const sorted = schedule->sorted.items, *const by_prototype = sorted + count;
    for (uint32_t i = 0; i < count; i++) keys[i] = all[first + i].prototype;
    crm_counting_sort(keys, NULL, count, first + count, ends, by_prototype);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = by_prototype[i] += first,
                       group = schedule->group_of.items[index] = group_of_mechanism(schedule, groups, index);
        keys[i] = 2 * (group / 2 - first_group) + all[index].is_iterated;
    }
    crm_counting_sort(keys, by_prototype, count, key_count, ends, sorted);

    while (schedule->system_ends.count < first_group)
        schedule->system_ends.items[schedule->system_ends.count++] = schedule->systems.all.count;
    for (uint32_t key = 0, start = 0; key < key_count; start = ends[key + 1], key += 2) {
        /* A split group's system may have another worker for each kernel, so it cannot borrow. Where there are more
         * workers than groups, borrowing would take more memory than it saves. */
        uint32_t borrowed = 0;
        const bool borrows = groups->groups.items[first_group + key / 2].depth == 0 &&
                             schedule->systems.worker_count <= groups->groups.count;
        if (!(add_exact_systems(schedule, sorted + start, ends[key] - start, borrows ? &borrowed : NULL) &&
              add_systems(schedule, sorted + ends[key], ends[key + 1] - ends[key], true, NULL)))
            return false;
        schedule->system_ends.items[schedule->system_ends.count++] = schedule->systems.all.count;
    }
    schedule->group_of.count += count;
    return true;
}

bool crm_schedule_assign(crm_joint_schedule *schedule, const crm_groups *groups, uint32_t worker_count)
{
    bool is_current = schedule->group_of.count == schedule->mechanisms.all.count && schedule->systems.all.count &&
                      schedule->systems.worker_count >= worker_count;
    for (uint32_t i = 0; is_current && i < schedule->group_of.count; i++)
        is_current = schedule->group_of.items[i] == group_of_mechanism(schedule, groups, i);
    if (is_current) return true;
    forget_systems(schedule);
    schedule->systems.worker_count = worker_count;
    return assign_rest(schedule, groups, 0);
}

bool crm_schedule_assign_woken(crm_joint_schedule *schedule, const crm_groups *groups)
{
    schedule->system_ends.count = min_u32(schedule->system_ends.count, groups->groups.count - 1);
    return assign_rest(schedule, groups, groups->groups.count - 1);
}
