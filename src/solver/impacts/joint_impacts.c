/* Passing an impact through the mechanisms that it strikes. */
#include "solver/impacts/joint_impacts.h"

void crm_joint_impacts_free(crm_joint_impacts *impacts)
{
    crm_systems_free(&impacts->systems);
    CRM_FREE(impacts->systems.allocator, &impacts->impulses);
    CRM_FREE(impacts->systems.allocator, &impacts->struck);
}

const crm_mechanism *crm_struck_mechanism(const crm_mechanisms *mechanisms, const crm_bodies *bodies, uint32_t node)
{
    if (!node || !(bodies->flags[crm_row_of_node(bodies, node)] & CRM_BODY_IS_LINK)) return NULL;
    const crm_mechanism *const mechanism = crm_mechanism_of(mechanisms, bodies->slot[crm_row_of_node(bodies, node)]);
    return mechanism && !mechanism->is_iterated ? mechanism : NULL;
}

/* The mechanisms that a bundle of impacts strikes. */
typedef struct struck_list {
    uint32_t mechanisms[2 * CRM_MAX_LANES], count;
    uint32_t place_of[2][CRM_MAX_LANES]; /* by side and impact: in `mechanisms`, if the body is a link */
} struck_list;

/* Lists the body's mechanism, and numbers the body in it. Returns when the body or its mechanism was last struck. */
static float add_side(const crm_jointed_job *job, uint32_t row, size_t side, uint32_t lane, struck_list *list,
                      crm_struck_system *hit)
{
    const crm_bodies *const bodies = job->sweep.scene->bodies;
    const crm_mechanisms *const mechanisms = job->mechanisms;
    if (!(bodies->flags[row] & CRM_BODY_DYNAMIC)) return 0;
    const crm_mechanism *const mechanism = crm_struck_mechanism(mechanisms, bodies, crm_node_of_row(bodies, row));
    if (!mechanism) return bodies->checkpoint[row].time;
    const uint32_t index = (uint32_t)(mechanism - mechanisms->all.items);
    if (!list->count || list->mechanisms[list->count - 1] != index) {
        hit->impact_of[list->count] = lane;
        list->mechanisms[list->count++] = index;
    }
    list->place_of[side][lane] = list->count - 1;
    hit->links[side][lane] = mechanisms->index_of_body.items[bodies->slot[row]] - mechanism->first_body;
    float time = 0;
    for (uint32_t i = 0; i < mechanism->body_count; i++)
        time = max_float(
            time, bodies->checkpoint[crm_body_row(bodies, mechanisms->bodies.items[mechanism->first_body + i])].time);
    return time;
}

/* Turns the links' numbers in their mechanisms into those in the system. */
static void renumber_links(const crm_jointed_job *job, const struck_list *list, crm_struck_system *hit)
{
    const uint32_t stride = hit->system.has_instances ? job->impacts->systems.lane_count : 1;
    uint32_t firsts[2 * CRM_MAX_LANES] = {0};
    for (uint32_t i = 1; i < list->count; i++)
        firsts[i] = hit->system.has_instances
                        ? i
                        : firsts[i - 1] + job->mechanisms->all.items[list->mechanisms[i - 1]].body_count;
    for (size_t side = 0; side < 2; side++)
        for (size_t lane = 0; lane < CRM_MAX_LANES; lane++)
            if (hit->links[side][lane])
                hit->links[side][lane] = firsts[list->place_of[side][lane]] + (hit->links[side][lane] - 1) * stride + 1;
}

bool crm_find_struck_system(const crm_jointed_job *job, const uint32_t *places, uint32_t count, crm_struck_system *hit)
{
    crm_joint_systems *const systems = &job->impacts->systems;
    crm_indices *const struck = &job->impacts->struck;
    struck_list list = {0};
    memset(hit->links, 0, sizeof hit->links);
    for (uint32_t lane = 0; lane < systems->lane_count; lane++) { /* idle lanes repeat the last impact */
        const uint32_t place = places[min_u32(lane, count - 1)];
        for (size_t side = 0; lane >= count && side < 2; side++) {
            hit->links[side][lane] = hit->links[side][lane - 1];
            list.place_of[side][lane] = list.place_of[side][lane - 1];
        }
        /* An impact on one of the bodies may already have moved it on, past this one's time. */
        float *const time = &job->sweep.sweeps[place].impact_time;
        for (size_t side = 0; lane < count && side < 2; side++) {
            const uint32_t row = side ? job->sweep.guards[place].row_b : job->sweep.guards[place].row_a;
            *time = max_float(*time, add_side(job, row, side, lane, &list, hit) - job->sweep.substep_start);
        }
    }
    for (uint32_t i = 0; i < list.count; i++) hit->times[i] = job->sweep.sweeps[places[hit->impact_of[i]]].impact_time;

    crm_systems_clear(systems);
    if (!(crm_systems_add(systems, job->mechanisms, list.mechanisms, list.count, NULL) &&
          CRM_EXTEND_WITH_ZEROS(systems->allocator, &job->impacts->impulses, systems->scene->joints->rows.count) &&
          CRM_RESERVE(systems->allocator, struck, (size_t)struck->count + list.count))) {
        *job->lacked_memory = true;
        return false;
    }
    for (uint32_t i = 0; i < list.count; i++) struck->items[struck->count++] = list.mechanisms[i];
    hit->system = crm_system_at(systems, 0, (crm_substep){.time = job->sweep.substep_start}, 0);
    hit->system.impact_times = hit->times;
    renumber_links(job, &list, hit);
    return true;
}

/* Impacts come between substeps, so the memory that the solver's workers lend is free, and probably in cache. */
bool crm_apply_through_joints(crm_joint_impacts *impacts, crm_joint_schedule *schedule, const crm_sweep_job *job,
                              const uint32_t *list, uint32_t count)
{
    bool lacked_memory = false;
    crm_lines *const lent = &schedule->systems.lent;
    impacts->systems.lines = *lent;
    impacts->kernels->apply_jointed(&(crm_jointed_job){*job, impacts, &schedule->mechanisms, &lacked_memory}, list,
                                    count);
    *lent = (crm_lines){.items = impacts->systems.lines.items, .capacity = impacts->systems.lines.capacity};
    impacts->systems.lines = (crm_lines){0};
    return !lacked_memory;
}

void crm_report_joint_impacts(crm_joint_impacts *impacts, const crm_mechanisms *mechanisms, float dt)
{
    for (uint32_t i = 0; i < impacts->struck.count; i++) {
        const crm_mechanism *const mechanism = &mechanisms->all.items[impacts->struck.items[i]];
        for (uint32_t k = 0; k < mechanism->joint_count; k++) {
            const uint32_t joint = mechanisms->joints.items[mechanism->first_joint + k].joint;
            crm_motion *const impulse = &impacts->impulses.items[joint];
            if (vec3_is_zero(impulse->linear) && vec3_is_zero(impulse->angular)) continue;
            crm_joint_load *const load = &impacts->systems.scene->joints->load[joint];
            load->force = vec3_add(load->force, vec3_scale(impulse->linear, 1 / dt));
            load->torque = vec3_add(load->torque, vec3_scale(impulse->angular, 1 / dt));
            *impulse = (crm_motion){0};
        }
    }
    impacts->struck.count = 0;
}
