/* Gathering islands into groups, and assigning bodies to partitions. */
#include "island/groups.h"

#include "core/tuning.h"
#include "island/cells.h"
#include "island/stiffness.h"
#include "simd/backend.h"

/* A group is full at either of the first two, which about fill a core's L2 cache. An island past the third is large. */
enum { GROUP_CONSTRAINTS = 768, GROUP_BODIES = 1536, LARGE_ISLAND_CONSTRAINTS = 1536 };

void crm_groups_free(crm_groups *groups)
{
    CRM_FREE(groups->allocator, &groups->groups);
    CRM_FREE(groups->allocator, &groups->partitions);
    CRM_FREE(groups->allocator, &groups->partition_of);
    CRM_FREE(groups->allocator, &groups->runs);
    CRM_FREE(groups->allocator, &groups->rotating);
}

static bool add_group(crm_groups *groups, crm_group group)
{
    const uint32_t partition_count = (2u << group.depth) - 1;
    group.first_partition = groups->partitions.count;
    if (!(CRM_RESERVE(groups->allocator, &groups->partitions, groups->partitions.count + partition_count) &&
          CRM_PUSH(groups->allocator, &groups->groups, group)))
        return false;
    for (uint32_t i = 0; i < partition_count; i++)
        groups->partitions.items[groups->partitions.count++] = (crm_partition){.group = groups->groups.count - 1};
    return true;
}

/* Unconstrained bodies still join a group that is full of constraints, which keeps the runs of rows long. So do a few
 * more mechanisms, until they would leave no lane idle. */
static bool has_room(const crm_group *group, const crm_island *island)
{
    const bool fills_lanes = island->mechanism_count && group->mechanism_count % CRM_MAX_LANES;
    const uint32_t most = fills_lanes ? GROUP_CONSTRAINTS * 3 / 2 : GROUP_CONSTRAINTS;
    return group->depth || (group->body_count < GROUP_BODIES && (group->size < most || !island->constraint_count));
}

/* Bodies that were created in one place touch dozens each, and no plane divides them usefully. */
enum { CROWDED_CONSTRAINTS_PER_BODY = 32 };

static bool is_worth_splitting(const crm_island *island)
{
    return island->constraint_count > LARGE_ISLAND_CONSTRAINTS &&
           island->constraint_count / island->body_count < CROWDED_CONSTRAINTS_PER_BODY;
}

static bool gather_islands(crm_groups *groups, crm_islands *islands, uint32_t depth)
{
    enum { KINEMATIC = CRM_MAX_MULTIPLIER_LOG2 + 1 };
    uint32_t depths[KINEMATIC + 1] = {0}, open[KINEMATIC + 1] = {0}; /* by multiplier; `open` is a group plus one */
    for (uint32_t i = 0; depth && i < islands->islands.count; i++)
        if (is_worth_splitting(&islands->islands.items[i])) depths[islands->islands.items[i].multiplier_log2] = depth;

    for (uint32_t i = 0; i < islands->islands.count; i++) {
        crm_island *const island = &islands->islands.items[i];
        const uint32_t multiplier_log2 = island->multiplier_log2,
                       kind = island->is_kinematic ? KINEMATIC : multiplier_log2;
        if (!open[kind] || !has_room(&groups->groups.items[open[kind] - 1], island)) {
            if (!add_group(groups, (crm_group){.multiplier_log2 = multiplier_log2,
                                               .depth = depths[kind],
                                               .is_kinematic = island->is_kinematic}))
                return false;
            open[kind] = groups->groups.count;
        }
        island->group = open[kind] - 1;
        groups->groups.items[island->group].has_thin_bodies |= island->has_thin_bodies;
        groups->groups.items[island->group].body_count += island->body_count;
        groups->groups.items[island->group].size += island->constraint_count + island->joint_count;
        groups->groups.items[island->group].mechanism_count += island->mechanism_count;
    }
    return true;
}

/* Whether the body has an axis of symmetry, and spins nearly about it. */
static bool rolls(const crm_bodies *bodies, uint32_t row, carom_vec3 angle)
{
    const carom_vec3 inverse = bodies->inertia[row].inverse_moments;
    if ((inverse.x != inverse.y && inverse.z != inverse.y) || bodies->flags[row] & CRM_BODY_ANGULAR_LOCKS) return false;
    const carom_vec3 own_axis = inverse.x == inverse.y ? (carom_vec3){0, 0, 1} : (carom_vec3){1, 0, 0};
    const carom_vec3 axis = quat_rotate(quat_mul(bodies->rotation[row], bodies->inertia[row].axes), own_axis);
    return vec3_length(vec3_cross(axis, angle)) < CRM_FREE_ROTATION_ANGLE;
}

static bool is_link(const crm_groups *groups, const crm_bodies *bodies, uint32_t row)
{
    return bodies->first_joint[row] && crm_is_in_mechanism(groups->mechanisms, bodies->slot[row]);
}

/* Contacts need the rotation in every substep only for fast gyroscopic motion, which would otherwise rotate the body
 * into the floor. */
static uint32_t rotation_flags(const crm_groups *groups, const crm_bodies *bodies, const crm_step *step, uint32_t row)
{
    if (is_link(groups, bodies, row)) return CRM_BODY_IS_LINK;
    if (!(bodies->flags[row] & CRM_BODY_GYROSCOPIC)) return 0;
    const carom_vec3 angle = vec3_scale(bodies->velocity[row].angular, step->dt);
    if (vec3_dot(angle, angle) <= CRM_FAST_ROTATION * CRM_FAST_ROTATION) return 0;
    return CRM_BODY_ROTATES_EACH_SUBSTEP | (rolls(bodies, row, angle) ? CRM_BODY_ROLLS : 0u);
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
    const uint32_t per_step_flags = CRM_BODY_MULTIPLIER_LOG2 | CRM_BODY_BRACED | CRM_BODY_CONSTRAINED | CRM_BODY_ROLLS |
                                    CRM_BODY_ROTATES_EACH_SUBSTEP | CRM_BODY_IS_LINK;
    const uint32_t last = crm_cell_start(job.row_count, job.depth, cell.index + 1);
    const crm_island *const islands = job.islands->islands.items;
    const crm_group *const groups = job.groups->groups.items;
    const uint32_t *const island_of = job.islands->island_of.items, before_first = crm_row_of_node(job.bodies, 0);
    uint32_t *const partition_of = job.groups->partition_of.items, *const flags_of = job.bodies->flags;
    for (uint32_t node = crm_cell_start(job.row_count, job.depth, cell.index) + 1; node <= last; node++) {
        const crm_island *const island = &islands[island_of[node]];
        const crm_group *const group = &groups[island->group];
        const uint32_t row = before_first + node;
        uint32_t flags = (flags_of[row] & ~per_step_flags) | island->multiplier_log2 * CRM_BODY_MULTIPLIER_UNIT;
        if (island->body_count > 1 && crm_is_braced(job.islands, node)) flags |= CRM_BODY_BRACED;
        if (island->constraint_count)
            flags |= CRM_BODY_CONSTRAINED | rotation_flags(job.groups, job.bodies, job.step, row);
        partition_of[node] = group->depth ? crm_first_partition_of_tier(group, 0) + cell.index : group->first_partition;
        flags_of[row] = flags;
    }
}

static bool add_run(crm_groups *groups, uint32_t index, crm_run run)
{
    if (!CRM_PUSH(groups->allocator, &groups->runs, run)) return false;
    crm_partition *const partition = &groups->partitions.items[index];
    *(partition->last_run ? &groups->runs.items[partition->last_run - 1].next : &partition->first_run) =
        groups->runs.count;
    partition->last_run = groups->runs.count;
    return true;
}

static bool find_runs(crm_groups *groups, const crm_bodies *bodies, uint32_t first_node)
{
    const uint32_t *const flags = bodies->flags + crm_row_of_node(bodies, 0);
    const uint32_t *const partition_of = groups->partition_of.items, node_count = groups->partition_of.count;
    for (uint32_t start = first_node, end = first_node; start < node_count; start = end) {
        while (end < node_count && partition_of[end] == partition_of[start] &&
               !((flags[end] ^ flags[start]) & CRM_BODY_IS_LINK))
            end++;
        const crm_run run = {crm_row_of_node(bodies, start), crm_row_of_node(bodies, end), 0,
                             flags[start] & CRM_BODY_IS_LINK};
        if (!add_run(groups, partition_of[start], run)) return false;
    }
    return true;
}

/* `rotating` has room for every moving row. */
static void list_rotating(crm_groups *groups, const crm_bodies *bodies, crm_partition *partition)
{
    CRM_ASSERT(groups->rotating.capacity >= crm_node_count(bodies));
    uint32_t *const rows = groups->rotating.items, count = partition->first_rotating = groups->rotating.count;
    for (uint32_t next = partition->first_run; next; next = groups->runs.items[next - 1].next) {
        const crm_run run = groups->runs.items[next - 1];
        for (uint32_t row = run.first; row < run.end; row++) {
            rows[count] = row;
            count += (bodies->flags[row] & CRM_BODY_ROTATES_EACH_SUBSTEP) != 0;
        }
    }
    for (uint32_t i = partition->first_rotating; i < count; i++)
        partition->rotates_thin |= (bodies->flags[rows[i]] & CRM_BODY_THIN) != 0;
    partition->rotating_count = count - partition->first_rotating;
    groups->rotating.count = count;
}

static bool reserve_nodes(crm_groups *groups, uint32_t node_count)
{
    return CRM_RESERVE(groups->allocator, &groups->partition_of, node_count) &&
           CRM_RESERVE(groups->allocator, &groups->rotating, node_count);
}

bool crm_groups_build(crm_groups *groups, crm_islands *islands, const crm_bodies *bodies, const crm_step *step)
{
    const uint32_t row_count = crm_node_count(bodies) - 1, depth = crm_cell_depth(row_count);
    groups->groups.count = groups->partitions.count = groups->partition_of.count = groups->runs.count =
        groups->rotating.count = 0;
    if (!(reserve_nodes(groups, row_count + 1) && gather_islands(groups, islands, depth))) return false;

    groups->partition_of.count = row_count + 1;
    crm_parallel_for(step->scheduler, 1u << depth, 1, assign_cell,
                     &(assignment){groups, islands, bodies, step, row_count, depth});
    if (!find_runs(groups, bodies, 1)) return false;
    for (uint32_t partition = 0; partition < groups->partitions.count; partition++)
        if (groups->groups.items[groups->partitions.items[partition].group].size)
            list_rotating(groups, bodies, &groups->partitions.items[partition]);
    return true;
}

bool crm_groups_add_woken(crm_groups *groups, const crm_bodies *bodies)
{
    const uint32_t first = crm_row_of_node(bodies, groups->partition_of.count), partition = groups->partitions.count;
    crm_group group = {.body_count = bodies->rows.count - first, .has_thin_bodies = true};
    for (uint32_t row = first; row < bodies->rows.count; row++) {
        group.multiplier_log2 = max_u32(group.multiplier_log2, crm_multiplier_log2(bodies->flags[row]));
        bodies->flags[row] &= ~(uint32_t)CRM_BODY_IS_LINK;
        if (is_link(groups, bodies, row))
            bodies->flags[row] =
                (bodies->flags[row] & ~(uint32_t)(CRM_BODY_ROLLS | CRM_BODY_ROTATES_EACH_SUBSTEP)) | CRM_BODY_IS_LINK;
    }
    if (!(reserve_nodes(groups, crm_node_count(bodies)) &&
          CRM_RESERVE(groups->allocator, &groups->runs, (size_t)groups->runs.count + group.body_count) &&
          add_group(groups, group)))
        return false;
    while (groups->partition_of.count < crm_node_count(bodies))
        groups->partition_of.items[groups->partition_of.count++] = partition;
    const bool had_room = find_runs(groups, bodies, crm_node_of_row(bodies, first));
    list_rotating(groups, bodies, &groups->partitions.items[partition]);
    return had_room;
}

void crm_groups_note_impact(const crm_groups *groups, uint32_t node)
{
    const uint32_t before = groups->groups.items[crm_group_of(groups, node)].first_partition - 1;
    for (uint32_t heap_index = groups->partition_of.items[node] - before; heap_index; heap_index /= 2)
        groups->partitions.items[before + heap_index].had_impact = true;
}
