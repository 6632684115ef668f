/* Passing an impact through the mechanisms that it strikes. */
#include "solver/impacts/joint_impacts.h"

void crm_joint_impacts_free(crm_joint_impacts *impacts)
{
    crm_systems_free(&impacts->systems);
    CRM_FREE(impacts->systems.allocator, &impacts->changes);
    CRM_FREE(impacts->systems.allocator, &impacts->projection);
    CRM_FREE(impacts->systems.allocator, &impacts->rows);
    CRM_FREE(impacts->systems.allocator, &impacts->times);
    CRM_FREE(impacts->systems.allocator, &impacts->impulses);
}

const crm_mechanism *crm_struck_mechanism(const crm_mechanisms *mechanisms, const crm_bodies *bodies, uint32_t node)
{
    if (!node || !(bodies->flags[crm_row_of_node(bodies, node)] & CRM_BODY_IS_LINK)) return NULL;
    const crm_mechanism *const mechanism = crm_mechanism_of(mechanisms, bodies->slot[crm_row_of_node(bodies, node)]);
    return mechanism && !mechanism->is_iterated ? mechanism : NULL;
}

/* One bundle of impacts on its way through the joints. */
typedef struct transmission {
    crm_joint_impacts *impacts;
    const crm_mechanisms *mechanisms;
    const crm_sweep_job *job;
    uint32_t row_ends[CRM_MAX_LANES];                 /* in `rows`, by impact */
    uint32_t struck[2 * CRM_MAX_LANES], struck_count; /* the mechanisms */
    float struck_times[2 * CRM_MAX_LANES];
    crm_joint_system system;
    bool is_factored, lacked_memory;
} transmission;

/* Lists the rows that an impact moves on one side: a dynamic body's, or those of all its mechanism's links. */
static bool add_side(transmission *through, uint32_t row)
{
    const crm_bodies *const bodies = through->job->scene->bodies;
    const carom_allocator *const allocator = through->impacts->systems.allocator;
    crm_indices *const rows = &through->impacts->rows;
    if (!(bodies->flags[row] & CRM_BODY_DYNAMIC)) {
        through->impacts->changes.items[row] = (crm_motion){0};
        return true;
    }
    const crm_mechanism *const mechanism =
        crm_struck_mechanism(through->mechanisms, bodies, crm_node_of_row(bodies, row));
    if (!mechanism) return CRM_PUSH(allocator, rows, row);
    const uint32_t index = (uint32_t)(mechanism - through->mechanisms->all.items);
    if (through->struck_count && through->struck[through->struck_count - 1] == index) return true;
    if (!CRM_RESERVE(allocator, rows, (size_t)rows->count + mechanism->body_count)) return false;
    through->struck[through->struck_count++] = index;
    for (uint32_t i = 0; i < mechanism->body_count; i++)
        rows->items[rows->count++] = crm_body_row(bodies, through->mechanisms->bodies.items[mechanism->first_body + i]);
    return true;
}

/* An impact on one of the bodies may already have moved it on, past this one's time. */
static bool add_impact(transmission *through, uint32_t place)
{
    const crm_sweep_job *const job = through->job;
    const crm_indices *const rows = &through->impacts->rows;
    const uint32_t first = rows->count;
    if (!(add_side(through, job->guards[place].row_a) && add_side(through, job->guards[place].row_b))) return false;
    float *const time = &job->sweeps[place].impact_time;
    for (uint32_t i = first; i < rows->count; i++)
        *time = max_float(*time, job->scene->bodies->checkpoint[rows->items[i]].time - job->substep_start);
    for (uint32_t i = first; i < rows->count; i++) through->impacts->times.items[rows->items[i]] = *time;
    return true;
}

static bool make_system(transmission *through)
{
    crm_joint_impacts *const impacts = through->impacts;
    const carom_allocator *const allocator = impacts->systems.allocator;
    crm_systems_clear(&impacts->systems);
    if (!crm_systems_add(&impacts->systems, through->mechanisms, through->struck, through->struck_count, NULL))
        return false;
    const crm_system_entry *const entry = impacts->systems.all.items;
    if (!CRM_RESERVE(allocator, &impacts->impulses, (size_t)impacts->impulses.count + entry->joint_count)) return false;
    through->system = crm_system_at(&impacts->systems, 0, (crm_substep){.time = through->job->substep_start}, 0);
    through->system.impact_times = through->struck_times;
    for (uint32_t i = 0; i < through->struck_count; i++) {
        const uint32_t slot =
            through->mechanisms->bodies.items[through->mechanisms->all.items[through->struck[i]].first_body];
        through->struck_times[i] = impacts->times.items[crm_body_row(through->job->scene->bodies, slot)];
    }
    return true;
}

static bool begin(void *context, const uint32_t *places, uint32_t count)
{
    transmission *const through = context;
    crm_joint_impacts *const impacts = through->impacts;
    const uint32_t row_count = through->job->scene->bodies->rows.count;
    through->is_factored = false;
    through->struck_count = impacts->rows.count = 0;
    bool complete = CRM_RESERVE(impacts->systems.allocator, &impacts->changes, row_count) &&
                    CRM_RESERVE(impacts->systems.allocator, &impacts->projection, row_count) &&
                    CRM_RESERVE(impacts->systems.allocator, &impacts->times, row_count);
    for (uint32_t i = 0; complete && i < count; i++) {
        complete = add_impact(through, places[i]);
        through->row_ends[i] = impacts->rows.count;
    }
    complete = complete && make_system(through);
    through->lacked_memory |= !complete;
    return complete;
}

static void clear(void *context)
{
    const crm_joint_impacts *const impacts = ((const transmission *)context)->impacts;
    for (uint32_t i = 0; i < impacts->rows.count; i++) impacts->changes.items[impacts->rows.items[i]] = (crm_motion){0};
}

static void respond(void *context)
{
    transmission *const through = context;
    const crm_joint_impacts *const impacts = through->impacts;
    if (through->is_factored)
        impacts->systems.kernels->transmit_again(&through->system, impacts->changes.items);
    else
        impacts->systems.kernels->transmit(&through->system, through->job->step->h, impacts->changes.items);
    through->is_factored = true;
}

static void project(void *context)
{
    const transmission *const through = context;
    const crm_joint_impacts *const impacts = through->impacts;
    clear(context);
    impacts->systems.kernels->project(&through->system, impacts->changes.items);
    for (uint32_t i = 0; i < impacts->rows.count; i++)
        impacts->projection.items[impacts->rows.items[i]] = impacts->changes.items[impacts->rows.items[i]];
}

static void apply(void *context, uint32_t bits)
{
    const transmission *const through = context;
    crm_joint_impacts *const impacts = through->impacts;
    uint32_t *const rows = impacts->rows.items, count = 0;
    for (; bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits);
        for (uint32_t i = lane ? through->row_ends[lane - 1] : 0; i < through->row_ends[lane]; i++) {
            crm_motion *const change = &impacts->changes.items[rows[i]];
            change->linear = vec3_add(change->linear, impacts->projection.items[rows[i]].linear);
            change->angular = vec3_add(change->angular, impacts->projection.items[rows[i]].angular);
            rows[count++] = rows[i];
        }
    }
    impacts->systems.kernels->report_impact(&through->system, impacts->impulses.items + impacts->impulses.count);
    impacts->impulses.count += impacts->systems.all.items[0].joint_count;
    impacts->kernels->redirect(through->job, rows, count, impacts->times.items, impacts->changes.items);
}

bool crm_apply_through_joints(crm_joint_impacts *impacts, const crm_mechanisms *mechanisms, const crm_sweep_job *job,
                              const uint32_t *list, uint32_t count)
{
    transmission through = {.impacts = impacts, .mechanisms = mechanisms, .job = job};
    impacts->kernels->apply_jointed(
        job, list, count, &(crm_responder){begin, respond, project, clear, apply, &impacts->changes.items, &through});
    return !through.lacked_memory;
}

void crm_report_joint_impacts(crm_joint_impacts *impacts, float dt)
{
    for (uint32_t i = 0; i < impacts->impulses.count; i++) {
        const crm_joint_impulse impulse = impacts->impulses.items[i];
        /* Whether a joint that took nothing is listed depends on the other lanes. */
        if (vec3_is_zero(impulse.linear) && vec3_is_zero(impulse.angular)) continue;
        crm_joint_load *const load = &impacts->systems.scene->joints->load[impulse.joint];
        load->force = vec3_add(load->force, vec3_scale(impulse.linear, 1 / dt));
        load->torque = vec3_add(load->torque, vec3_scale(impulse.angular, 1 / dt));
    }
    impacts->impulses.count = 0;
}
