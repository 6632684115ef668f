#include "island/groups.h"

#include "core/tuning.h"
#include "island/cells.h"

/* A group closes at either size, which is about what fits a core's second-level cache. An island with more links than
 * the third is large. */
enum { GROUP_LINKS = 768, GROUP_BODIES = 1536, LARGE_ISLAND_LINKS = 1536 };

void crm_groups_free(crm_groups *groups)
{
    CRM_FREE(groups->allocator, &groups->groups);
    CRM_FREE(groups->allocator, &groups->parts);
    CRM_FREE(groups->allocator, &groups->part_of);
    CRM_FREE(groups->allocator, &groups->runs);
    CRM_FREE(groups->allocator, &groups->turning);
}

static bool add_group(crm_groups *groups, crm_group group)
{
    const uint32_t part_count = (2u << group.depth) - 1;
    group.first_part = groups->parts.count;
    if (!(CRM_RESERVE(groups->allocator, &groups->parts, groups->parts.count + part_count) &&
          CRM_PUSH(groups->allocator, &groups->groups, group)))
        return false;
    for (uint32_t i = 0; i < part_count; i++)
        groups->parts.items[groups->parts.count++] = (crm_part){.group = groups->groups.count - 1};
    return true;
}

/* Bodies with no links join a group that has its share of links, which keeps runs long. */
static bool has_room(const crm_group *group, const crm_island *island)
{
    return group->depth ||
           (group->body_count < GROUP_BODIES && (group->link_count < GROUP_LINKS || !island->link_count));
}

/* Where bodies were born in one place, each touches dozens, and no cut through space parts them. */
static bool is_worth_splitting(const crm_island *island)
{
    return island->link_count > LARGE_ISLAND_LINKS &&
           island->link_count / island->body_count < CRM_TANGLED_LINKS_A_BODY;
}

static bool gather_islands(crm_groups *groups, crm_islands *islands, uint32_t depth)
{
    enum { KINEMATIC = CRM_MAX_LEVEL + 1 };
    uint32_t depths[KINEMATIC + 1] = {0}, open[KINEMATIC + 1] = {0}; /* by level; the group plus one */
    for (uint32_t i = 0; depth && i < islands->islands.count; i++)
        if (is_worth_splitting(&islands->islands.items[i]))
            depths[crm_level_in(islands->islands.items[i].state)] = depth;

    for (uint32_t i = 0; i < islands->islands.count; i++) {
        crm_island *const island = &islands->islands.items[i];
        const uint32_t level = crm_level_in(island->state), kind = island->is_kinematic ? KINEMATIC : level;
        if (!open[kind] || !has_room(&groups->groups.items[open[kind] - 1], island)) {
            if (!add_group(groups,
                           (crm_group){.level = level, .depth = depths[kind], .is_kinematic = island->is_kinematic}))
                return false;
            open[kind] = groups->groups.count;
        }
        island->group = open[kind] - 1;
        groups->groups.items[island->group].body_count += island->body_count;
        groups->groups.items[island->group].link_count += island->link_count;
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
static uint32_t turning_flags(const crm_bodies *bodies, const crm_step *step, uint32_t row)
{
    if (bodies->first_joint[row]) return CRM_BODY_TURNING;
    if (!(bodies->flags[row] & CRM_BODY_TUMBLES)) return 0;
    const carom_vec3 turn = vec3_scale(bodies->velocity[row].angular, step->dt);
    if (vec3_dot(turn, turn) <= CRM_FAST_TUMBLE * CRM_FAST_TUMBLE) return 0;
    return CRM_BODY_TURNING | (rolls(bodies, row, turn) ? CRM_BODY_ROLLS : 0u);
}

typedef struct assignment {
    const crm_groups *groups;
    const crm_islands *islands;
    const crm_bodies *bodies;
    const crm_step *step;
    uint32_t row_count, depth;
} assignment;

static void assign_cell(const void *context, crm_chunk cell)
{
    const assignment job = *(const assignment *)context;
    const uint32_t passing = CRM_BODY_LEVEL | CRM_BODY_CALM | CRM_BODY_IN_HEAP | CRM_BODY_ROLLS | CRM_BODY_TURNING;
    const uint32_t last = crm_cell_start(job.row_count, job.depth, cell.index + 1);
    for (uint32_t node = crm_cell_start(job.row_count, job.depth, cell.index) + 1; node <= last; node++) {
        const crm_island *const island = &job.islands->islands.items[job.islands->island_of.items[node]];
        const crm_group *const group = &job.groups->groups.items[island->group];
        const uint32_t row = crm_row_of_node(job.bodies, node);
        job.groups->part_of.items[node] = crm_first_part_of_tier(group, 0) + (group->depth ? cell.index : 0);
        job.bodies->flags[row] = (job.bodies->flags[row] & ~passing) | island->state |
                                 (island->link_count > CRM_HEAP_LINKS ? CRM_BODY_IN_HEAP : 0u) |
                                 (island->link_count ? turning_flags(job.bodies, job.step, row) : 0u);
    }
}

static bool add_run(crm_groups *groups, uint32_t index, uint32_t first, uint32_t end)
{
    if (!CRM_PUSH(groups->allocator, &groups->runs, ((crm_run){first, end, 0}))) return false;
    crm_part *const part = &groups->parts.items[index];
    *(part->last_run ? &groups->runs.items[part->last_run - 1].next : &part->first_run) = groups->runs.count;
    part->last_run = groups->runs.count;
    return true;
}

static bool find_runs(crm_groups *groups, const crm_bodies *bodies)
{
    const uint32_t *const part_of = groups->part_of.items, node_count = groups->part_of.count;
    for (uint32_t start = 1, end = 1; start < node_count; start = end) {
        while (end < node_count && part_of[end] == part_of[start]) end++;
        if (!add_run(groups, part_of[start], crm_row_of_node(bodies, start), crm_row_of_node(bodies, end)))
            return false;
    }
    return true;
}

/* `turning` has room for every moving row. */
static void list_turning(crm_groups *groups, const crm_bodies *bodies, crm_part *part)
{
    uint32_t *const rows = groups->turning.items, count = part->first_turning = groups->turning.count;
    for (uint32_t next = part->first_run; next; next = groups->runs.items[next - 1].next) {
        const crm_run run = groups->runs.items[next - 1];
        for (uint32_t row = run.first; row < run.end; row++) {
            rows[count] = row;
            count += (bodies->flags[row] & CRM_BODY_TURNING) != 0;
        }
    }
    part->turning_count = count - part->first_turning;
    groups->turning.count = count;
}

static bool reserve_nodes(crm_groups *groups, uint32_t node_count)
{
    return CRM_RESERVE(groups->allocator, &groups->part_of, node_count) &&
           CRM_RESERVE(groups->allocator, &groups->turning, node_count);
}

bool crm_groups_build(crm_groups *groups, crm_islands *islands, const crm_bodies *bodies, const crm_step *step)
{
    const uint32_t row_count = crm_node_count(bodies) - 1, depth = crm_cell_depth(row_count);
    groups->groups.count = groups->parts.count = groups->part_of.count = groups->runs.count = groups->turning.count = 0;
    if (!(reserve_nodes(groups, row_count + 1) && gather_islands(groups, islands, depth))) return false;

    groups->part_of.count = row_count + 1;
    crm_share(step->crew, 1u << depth, 1, assign_cell, &(assignment){groups, islands, bodies, step, row_count, depth});
    if (!find_runs(groups, bodies)) return false;
    for (uint32_t part = 0; part < groups->parts.count; part++)
        if (groups->groups.items[groups->parts.items[part].group].link_count)
            list_turning(groups, bodies, &groups->parts.items[part]);
    return true;
}

bool crm_groups_adopt(crm_groups *groups, const crm_bodies *bodies)
{
    const uint32_t first = crm_row_of_node(bodies, groups->part_of.count), part = groups->parts.count;
    crm_group group = {.body_count = bodies->rows.count - first};
    for (uint32_t row = first; row < bodies->rows.count; row++)
        group.level = max_u32(group.level, crm_level_in(bodies->flags[row]));
    if (!(reserve_nodes(groups, crm_node_count(bodies)) && add_group(groups, group) &&
          add_run(groups, part, first, bodies->rows.count)))
        return false;
    while (groups->part_of.count < crm_node_count(bodies)) groups->part_of.items[groups->part_of.count++] = part;
    list_turning(groups, bodies, &groups->parts.items[part]);
    return true;
}

void crm_groups_note_struck(const crm_groups *groups, uint32_t node)
{
    const uint32_t before = groups->groups.items[crm_group_of(groups, node)].first_part - 1;
    for (uint32_t in_heap = groups->part_of.items[node] - before; in_heap; in_heap /= 2)
        groups->parts.items[before + in_heap].was_struck = true;
}
