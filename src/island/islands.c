#include "island/islands.h"

#include "core/math.h"
#include "core/tuning.h"

/* About what fits a core's second-level cache. A group closes once it has this many links. */
enum { GROUP_LINKS = 768 };

void crm_islands_free(crm_islands *islands)
{
    CRM_FREE(islands->allocator, &islands->island_of);
    CRM_FREE(islands->allocator, &islands->group_of);
    CRM_FREE(islands->allocator, &islands->islands);
    CRM_FREE(islands->allocator, &islands->groups);
    CRM_FREE(islands->allocator, &islands->runs);
    CRM_FREE(islands->allocator, &islands->turning);
}

/* Union-find, with path halving. A parent's number is never above its child's. */
static uint32_t root_of(uint32_t *parent, uint32_t node)
{
    while (parent[node] != parent[parent[node]]) node = parent[node] = parent[parent[node]];
    return parent[node];
}

static void join(uint32_t *parent, const crm_links *links)
{
    for (uint32_t i = 0; i < links->count; i++) {
        const crm_link link = links->items[i];
        const uint32_t a = root_of(parent, link.a ? link.a : link.b), b = root_of(parent, link.b ? link.b : link.a);
        parent[max_u32(a, b)] = min_u32(a, b);
    }
}

static uint32_t level_in(uint32_t body_flags) { return (body_flags & CRM_BODY_LEVEL) / CRM_BODY_LEVEL_UNIT; }

/* Of two states, that with the higher level, and then that which has been calm for less. */
static uint32_t sterner(uint32_t state, uint32_t body_flags)
{
    const uint32_t other = body_flags & (CRM_BODY_LEVEL | CRM_BODY_CALM);
    if (level_in(state) != level_in(other)) return level_in(state) > level_in(other) ? state : other;
    return min_u32(state, other);
}

/* Turns each node's parent into its island. Parents come first, so theirs is known by then. */
static void number_islands(crm_islands *islands, const crm_bodies *bodies)
{
    uint32_t *const parent = islands->island_of.items, count = 0;
    for (uint32_t node = 1; node < crm_node_count(bodies); node++) {
        const bool is_root = parent[node] == node;
        if (is_root) islands->islands.items[count] = (crm_island){0};
        parent[node] = is_root ? count++ : parent[parent[node]];
        crm_island *const island = &islands->islands.items[parent[node]];
        island->body_count++;
        island->state = sterner(island->state, bodies->flags[crm_row_of_node(bodies, node)]);
        island->has_joints |= bodies->first_joint[crm_row_of_node(bodies, node)] != 0;
    }
    islands->islands.count = count;
}

static void weigh_links(crm_islands *islands, const crm_links *links, bool are_constraints)
{
    for (uint32_t i = 0; i < links->count; i++) {
        const crm_link link = links->items[i];
        crm_island *const island = &islands->islands.items[islands->island_of.items[link.a ? link.a : link.b]];
        island->link_count += are_constraints;
        island->greatest_strain = max_float(island->greatest_strain, link.strain);
        island->total_strain += are_constraints ? link.strain : 0;
    }
}

/* Each level doubles a constraint's frequency, and so quarters its strain. */
static uint32_t level_for(float excess)
{
    uint32_t level = 0;
    while (level < CRM_MAX_LEVEL && excess > (float)(1u << 2 * level)) level++;
    return level;
}

/* In a stack the strains add up, and a short one can bear more than a tall one. */
static float bearable_strain(const crm_island *island)
{
    if (island->link_count > island->body_count + island->body_count / 2 + 1) return CRM_BRACED_STRAIN;
    if (island->has_joints) return CRM_SLENDER_STRAIN;
    return min_float(max_float(CRM_STACK_STRAIN / (float)island->body_count, CRM_SLENDER_STRAIN), CRM_BRACED_STRAIN);
}

static uint32_t needed_level(const crm_island *island, float caution)
{
    uint32_t for_worst = level_for(caution * island->greatest_strain / bearable_strain(island));
    while (for_worst > 0 && (uint64_t)island->link_count << for_worst > CRM_STIFFENING_BUDGET) for_worst--;
    return max_u32(for_worst,
                   level_for(caution * island->total_strain / ((float)island->link_count * CRM_MEAN_STRAIN)));
}

/* A level rises at once, but falls slowly. */
static uint32_t next_state(const crm_island *island)
{
    if (island->link_count == 0) return 0;
    const uint32_t needed = needed_level(island, 1), level = level_in(island->state);
    const bool affordable = (uint64_t)island->link_count << level <= CRM_STIFFENING_BUDGET;
    /* Stretched joints that were stiffened all at once would fling their bodies back. */
    if (needed > level && island->has_joints) return (level + 1) * CRM_BODY_LEVEL_UNIT;
    if (needed >= level || !affordable)
        return max_u32(needed, min_u32(needed_level(island, 2), level)) * CRM_BODY_LEVEL_UNIT;
    if (needed_level(island, 2) >= level) return level * CRM_BODY_LEVEL_UNIT;
    const bool has_waited =
        island->state / CRM_BODY_CALM_UNIT + 1 >= (island->has_joints ? CRM_CALM_STEPS_WITH_JOINTS : CRM_CALM_STEPS);
    return has_waited ? (level - 1) * CRM_BODY_LEVEL_UNIT : island->state + CRM_BODY_CALM_UNIT;
}

static bool fill_groups(crm_islands *islands)
{
    uint32_t open[CRM_MAX_LEVEL + 1] = {0}; /* plus one */
    islands->groups.count = 0;
    for (uint32_t i = 0; i < islands->islands.count; i++) {
        crm_island *const island = &islands->islands.items[i];
        island->state = next_state(island);
        const uint32_t level = level_in(island->state);
        /* Bodies with no links join whichever group is open, which keeps runs long. */
        if (!open[level] || (island->link_count && islands->groups.items[open[level] - 1].link_count >= GROUP_LINKS)) {
            if (!CRM_PUSH(islands->allocator, &islands->groups, (crm_group){.level = level})) return false;
            open[level] = islands->groups.count;
        }
        island->group = open[level] - 1;
        islands->groups.items[island->group].body_count += island->body_count;
        islands->groups.items[island->group].link_count += island->link_count;
    }
    return true;
}

static bool add_run(crm_islands *islands, uint32_t index, uint32_t first, uint32_t end)
{
    if (!CRM_PUSH(islands->allocator, &islands->runs, ((crm_run){first, end, 0}))) return false;
    crm_group *const group = &islands->groups.items[index];
    *(group->last_run ? &islands->runs.items[group->last_run - 1].next : &group->first_run) = islands->runs.count;
    group->last_run = islands->runs.count;
    return true;
}

static bool assign_bodies(crm_islands *islands, const crm_bodies *bodies)
{
    uint32_t *const group_of = islands->group_of.items, run_start = 1;
    const uint32_t node_count = crm_node_count(bodies);
    for (uint32_t node = 1; node < node_count; node++) {
        const crm_island *const island = &islands->islands.items[islands->island_of.items[node]];
        group_of[node] = island->group;
        uint32_t *const flags = &bodies->flags[crm_row_of_node(bodies, node)];
        *flags = (*flags & ~(uint32_t)(CRM_BODY_LEVEL | CRM_BODY_CALM | CRM_BODY_IN_HEAP | CRM_BODY_ROLLS)) |
                 (island->link_count > CRM_HEAP_LINKS ? CRM_BODY_IN_HEAP : 0u) | island->state;
    }
    islands->runs.count = 0;
    for (uint32_t node = 2; node <= node_count; node++) {
        if (node < node_count && group_of[node] == group_of[run_start]) continue;
        if (!add_run(islands, group_of[run_start], crm_row_of_node(bodies, run_start), crm_row_of_node(bodies, node)))
            return false;
        run_start = node;
    }
    return true;
}

static bool rolls(const crm_bodies *bodies, uint32_t row, carom_vec3 turn)
{
    const carom_vec3 inverse = bodies->inertia[row].inverse_moments;
    if (inverse.x != inverse.y && inverse.z != inverse.y) return false;
    const carom_vec3 own_axis = inverse.x == inverse.y ? (carom_vec3){0, 0, 1} : (carom_vec3){1, 0, 0};
    const carom_vec3 axis = quat_rotate(quat_mul(bodies->rotation[row], bodies->inertia[row].axes), own_axis);
    return vec3_length(vec3_cross(axis, turn)) < CRM_TUMBLE_ANGLE;
}

/* Joints measure rotations. Contacts do not, but must hear of a fast tumble before it turns the body into the floor. */
static bool needs_turning(const crm_islands *islands, const crm_bodies *bodies, const crm_step *step, uint32_t row)
{
    const uint32_t flags = bodies->flags[row];
    if (!(flags & CRM_BODY_DYNAMIC)) return false;
    if (bodies->first_joint[row]) return true;
    if (!(flags & CRM_BODY_TUMBLES)) return false;
    const carom_vec3 turn = vec3_scale(bodies->velocity[row].angular, step->dt);
    const crm_island *const island = &islands->islands.items[islands->island_of.items[crm_node_of_row(bodies, row)]];
    if (vec3_dot(turn, turn) <= CRM_FAST_TUMBLE * CRM_FAST_TUMBLE || island->link_count == 0) return false;
    if (rolls(bodies, row, turn)) bodies->flags[row] |= CRM_BODY_ROLLS;
    return true;
}

static bool list_turning(crm_islands *islands, const crm_bodies *bodies, const crm_step *step)
{
    islands->turning.count = 0;
    for (uint32_t index = 0; index < islands->groups.count; index++) {
        crm_group *const group = &islands->groups.items[index];
        group->first_turning = islands->turning.count;
        for (uint32_t next = group->link_count ? group->first_run : 0; next; next = islands->runs.items[next - 1].next)
            for (uint32_t row = islands->runs.items[next - 1].first; row < islands->runs.items[next - 1].end; row++)
                if (needs_turning(islands, bodies, step, row) && !CRM_PUSH(islands->allocator, &islands->turning, row))
                    return false;
        group->turning_count = islands->turning.count - group->first_turning;
    }
    return true;
}

bool crm_islands_build(crm_islands *islands, const crm_bodies *bodies, const crm_step *step,
                       const crm_links *constraints, size_t set_count, const crm_links *encounters)
{
    const uint32_t node_count = crm_node_count(bodies);
    islands->islands.count = islands->island_of.count = islands->group_of.count = 0;
    if (!(CRM_RESERVE(islands->allocator, &islands->island_of, node_count) &&
          CRM_RESERVE(islands->allocator, &islands->group_of, node_count) &&
          CRM_RESERVE(islands->allocator, &islands->islands, node_count)))
        return false;

    islands->island_of.count = islands->group_of.count = node_count;
    for (uint32_t node = 0; node < node_count; node++) islands->island_of.items[node] = node;
    for (size_t set = 0; set < set_count; set++) join(islands->island_of.items, &constraints[set]);
    join(islands->island_of.items, encounters);
    number_islands(islands, bodies);
    for (size_t set = 0; set < set_count; set++) weigh_links(islands, &constraints[set], true);
    weigh_links(islands, encounters, false);
    return fill_groups(islands) && assign_bodies(islands, bodies) && list_turning(islands, bodies, step);
}

bool crm_islands_adopt(crm_islands *islands, const crm_bodies *bodies)
{
    const uint32_t first = crm_row_of_node(bodies, islands->group_of.count), count = bodies->rows.count - first;
    if (!(CRM_RESERVE(islands->allocator, &islands->group_of, crm_node_count(bodies)) &&
          CRM_RESERVE(islands->allocator, &islands->turning, islands->turning.count + count) &&
          CRM_RESERVE(islands->allocator, &islands->runs, islands->runs.count + 1) &&
          CRM_RESERVE(islands->allocator, &islands->groups, islands->groups.count + 1)))
        return false;
    crm_group group = {.body_count = count, .first_turning = islands->turning.count};
    for (uint32_t row = first; row < first + count; row++) {
        group.level = max_u32(group.level, level_in(bodies->flags[row]));
        islands->group_of.items[islands->group_of.count++] = islands->groups.count;
        if (bodies->first_joint[row]) islands->turning.items[group.first_turning + group.turning_count++] = row;
    }
    islands->turning.count += group.turning_count;
    islands->groups.items[islands->groups.count++] = group;
    return add_run(islands, islands->groups.count - 1, first, first + count);
}
