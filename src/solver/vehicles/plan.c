#include "solver/vehicles/plan.h"

#include "core/counting_sort.h"

void crm_vehicle_plan_free(crm_vehicle_plan *plan)
{
    CRM_FREE(plan->allocator, &plan->order);
    CRM_FREE(plan->allocator, &plan->bundles);
    CRM_FREE(plan->allocator, &plan->lines);
    CRM_FREE(plan->allocator, &plan->scratch);
    CRM_FREE(plan->allocator, &plan->loads);
}

bool crm_expect_wheel_loads(crm_vehicle_plan *plan, const crm_step *step, const crm_constraints *contacts)
{
    const crm_bodies *const bodies = plan->scene->bodies;
    const crm_vehicles *const vehicles = plan->vehicles;
    plan->loads.count = 0;
    for (uint32_t i = 0; i < vehicles->awake.count; i++) {
        const crm_vehicle *const vehicle = &vehicles->all.items[vehicles->awake.items[i]];
        CRM_FOR_WHEELS (wheel, vehicles, vehicle) {
            const uint32_t row = crm_ground_row(bodies, plan->scene->colliders, wheel);
            if (!(bodies->flags[row] & CRM_BODY_DYNAMIC)) continue;
            if (!CRM_EXTEND_WITH_ZEROS(plan->allocator, &plan->loads, crm_node_count(bodies))) return false;
            plan->loads.items[crm_node_of_row(bodies, row)] +=
                max_float(wheel->load, crm_sprung_mass(bodies, vehicle) * vec3_length(step->gravity));
        }
    }
    const float inverse_omega = step->h / (2 * (float)CRM_PI * CRM_CONTACT_FREQUENCY * step->frequency_scale);
    for (uint32_t i = 0; plan->loads.count && i < contacts->count; i++) {
        crm_constraint *const contact = &contacts->items[i];
        const float load = max_float(plan->loads.items[contact->a], plan->loads.items[contact->b]);
        if (load == 0 || !(contact->flags & CRM_CONSTRAINT_SUPPORT)) continue;
        const uint32_t lower = min_u32(contact->a, contact->b);
        const float own = bodies->inertia[crm_row_of_node(bodies, max_u32(contact->a, contact->b))].inverse_mass;
        /* A contact with a body that is not dynamic has twice the frequency. */
        const float compliance = lower ? own + bodies->inertia[crm_row_of_node(bodies, lower)].inverse_mass : own / 4;
        contact->strain = max_float(contact->strain, load * compliance * inverse_omega * inverse_omega / contact->size);
    }
    return true;
}

/* A vehicle's keys for sorting, from the least significant. */
enum { FORM, COLOUR, PARTITION, KEY_COUNT };

/* Lists the nodes of the chassis and the dynamic bodies under it. A vehicle that woke in mid step has the ground that
 * it slept on. If that is gone, or is another group's to solve, the wheel does without until the next step. */
static uint32_t list_nodes(const crm_vehicle_plan *plan, const crm_groups *groups, const crm_vehicle *vehicle,
                           uint32_t *nodes)
{
    const crm_bodies *const bodies = plan->scene->bodies;
    uint32_t count = 0;
    nodes[count++] = crm_node_of_row(bodies, crm_chassis_row(bodies, vehicle));
    CRM_FOR_WHEELS (wheel, plan->vehicles, vehicle) {
        const uint32_t row = crm_ground_row(bodies, plan->scene->colliders, wheel), node = crm_node_of_row(bodies, row);
        if (row && !(bodies->flags[row] & CRM_BODY_DYNAMIC)) continue;
        if (row >= bodies->first_moving && node != nodes[0] &&
            crm_group_of(groups, node) == crm_group_of(groups, nodes[0]))
            nodes[count++] = node;
        else
            wheel->ground = 0;
    }
    return count;
}

/* A vehicle's colour follows the last colour of each of its bodies. Its partition is the smallest that has them all. */
static void find_keys(const crm_vehicle_plan *plan, const crm_groups *groups, const crm_vehicle *vehicle,
                      uint32_t *next_colours, uint32_t keys[KEY_COUNT])
{
    uint32_t nodes[CAROM_MAX_WHEELS + 1];
    const uint32_t count = list_nodes(plan, groups, vehicle, nodes);
    keys[FORM] = 2 * vehicle->wheel_count + (vehicle->def.kind == CAROM_TRACKED_VEHICLE);
    keys[COLOUR] = 0;
    keys[PARTITION] = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        keys[COLOUR] = max_u32(keys[COLOUR], next_colours[nodes[i]]);
        keys[PARTITION] = min_u32(keys[PARTITION],
                                  crm_partition_of_constraint(groups, (crm_constraint){.a = nodes[0], .b = nodes[i]}));
    }
    for (uint32_t i = 0; i < count; i++) next_colours[nodes[i]] = keys[COLOUR] + 1;
}

static bool make_bundles(crm_vehicle_plan *plan, const crm_groups *groups, const uint32_t *sorted, uint32_t count,
                         uint32_t (*keys)[KEY_COUNT])
{
    const uint32_t first = plan->order.count, first_bundle = plan->bundles.count;
    size_t line = plan->lines.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *const key = keys[sorted[i]];
        plan->order.items[first + i] = plan->vehicles->awake.items[first + sorted[i]];
        plan->wheel_count += key[FORM] / 2;
        if (i == 0 || plan->bundles.items[plan->bundles.count - 1].count == plan->lanes ||
            memcmp(key, keys[sorted[i - 1]], sizeof *keys) != 0) {
            plan->bundles.items[plan->bundles.count++] = (crm_vehicle_bundle){first + i, 0, (uint32_t)line, false};
            line +=
                (plan->kernels->header_bytes + key[FORM] / 2 * plan->kernels->wheel_bytes) / sizeof(crm_cache_line) + 1;
        }
        plan->bundles.items[plan->bundles.count - 1].count++;
    }
    if (!CRM_RESERVE(plan->allocator, &plan->lines, line)) return false;
    plan->lines.count = (uint32_t)line;
    plan->order.count += count;
    for (uint32_t bundle = first_bundle; bundle < plan->bundles.count; bundle++) {
        crm_partition *const partition =
            &groups->partitions.items[keys[sorted[plan->bundles.items[bundle].first - first]][PARTITION]];
        if (partition->vehicle_bundle_count++ == 0) partition->first_vehicle_bundle = bundle;
    }
    return true;
}

bool crm_plan_vehicles(crm_vehicle_plan *plan, const crm_groups *groups)
{
    const crm_vehicles *const vehicles = plan->vehicles;
    const uint32_t first = plan->order.count, count = vehicles->awake.count - first;
    if (count == 0) return true;
    /* One table serves first as each node's next colour, and then for the counts of each key. */
    const uint32_t table_size =
        max_u32(max_u32(groups->partition_of.count, groups->partitions.count), 2 * CAROM_MAX_WHEELS + 2);
    if (!(CRM_RESERVE(plan->allocator, &plan->order, vehicles->awake.count) &&
          CRM_RESERVE(plan->allocator, &plan->bundles, (size_t)plan->bundles.count + count) &&
          CRM_RESERVE(plan->allocator, &plan->scratch, table_size + (size_t)(KEY_COUNT + 3) * count)))
        return false;
    uint32_t *const table = plan->scratch.items, *const column = table + table_size;
    uint32_t *sorted = column + count, *spare = sorted + count, (*const keys)[KEY_COUNT] = (void *)(spare + count);
    memset(table, 0, groups->partition_of.count * sizeof *table);
    for (uint32_t i = 0; i < count; i++) {
        find_keys(plan, groups, &vehicles->all.items[vehicles->awake.items[first + i]], table, keys[i]);
        sorted[i] = i;
    }
    for (size_t key = 0; key < KEY_COUNT; key++) {
        uint32_t most = 0, *const unsorted = sorted;
        for (uint32_t i = 0; i < count; i++) most = max_u32(most, column[i] = keys[unsorted[i]][key]);
        crm_counting_sort(column, unsorted, count, most + 1, table, sorted = spare);
        spare = unsorted;
    }
    return make_bundles(plan, groups, sorted, count, keys);
}

void crm_run_vehicles(const crm_vehicle_plan *plan, const crm_partition *partition, const crm_step *step, crm_pass pass,
                      crm_substep substep)
{
    for (uint32_t i = 0; i < partition->vehicle_bundle_count; i++) {
        crm_vehicle_bundle *const bundle = &plan->bundles.items[partition->first_vehicle_bundle + i];
        const crm_vehicle_batch batch = {plan->scene,
                                         plan->vehicles,
                                         step,
                                         substep,
                                         plan->order.items + bundle->first,
                                         bundle->count,
                                         plan->lines.items + bundle->first_line};
        if (!bundle->is_prepared) plan->kernels->prepare(&batch);
        bundle->is_prepared = true;
        if (pass == CRM_STORE)
            plan->kernels->store(&batch);
        else if (pass != CRM_PREPARE)
            plan->kernels->solve(&batch, pass != CRM_RELAX);
    }
}
