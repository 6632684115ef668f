/* The order in which a step solves its vehicles. A lane holds a whole vehicle, and a bundle holds vehicles of one form:
 * the same number of wheels, and all tracked or none. They are coloured so that no two in a bundle share a dynamic
 * body, as chassis or as ground. */
#ifndef CAROM_SOLVER_VEHICLES_PLAN_H
#define CAROM_SOLVER_VEHICLES_PLAN_H

#include "body/vehicles.h"
#include "island/groups.h"
#include "solver/batch.h"

/* The input of a vehicle kernel: one bundle. */
typedef struct crm_vehicle_batch {
    const crm_scene *scene;
    const crm_vehicles *vehicles;
    const crm_step *step;
    crm_substep substep;
    const uint32_t *slots;
    uint32_t count;
    void *bundle;
} crm_vehicle_batch;

typedef struct crm_vehicle_kernels {
    size_t header_bytes, wheel_bytes; /* of a bundle */
    void (*prepare)(const crm_vehicle_batch *batch);
    /* One iteration. A substep starts with a biased one, and ends with one that is not. */
    void (*solve)(const crm_vehicle_batch *batch, bool is_biased);
    void (*store)(const crm_vehicle_batch *batch);
} crm_vehicle_kernels;

CRM_DECLARE_KERNELS(crm_vehicle_kernels)

typedef struct crm_vehicle_bundle {
    uint32_t first, count; /* in `order` */
    uint32_t first_line;
    bool is_prepared;
} crm_vehicle_bundle;

typedef struct crm_vehicle_plan {
    const carom_allocator *allocator;
    const crm_scene *scene;
    crm_vehicles *vehicles;
    const crm_vehicle_kernels *kernels;
    uint32_t lanes;
    uint32_t wheel_count; /* in the plan */
    crm_indices order;    /* slots, by partition, then colour, then form */
    CRM_ARRAY(crm_vehicle_bundle) bundles;
    CRM_ARRAY(crm_cache_line) lines;
    crm_indices scratch;
    CRM_ARRAY(float) loads; /* scratch: of the wheels on each node, N */
} crm_vehicle_plan;

void crm_vehicle_plan_free(crm_vehicle_plan *plan);

/* Raises the strain of the contacts that hold up a body under a wheel, to what the wheel's load will cause. They are
 * then stiffened before a light body is pressed into the ground. False if memory ran out. */
bool crm_expect_wheel_loads(crm_vehicle_plan *plan, const crm_step *step, const crm_constraints *contacts);

/* Gives bundles to the awake vehicles that have none yet. Their partitions must have none either. False if memory ran
 * out. */
bool crm_plan_vehicles(crm_vehicle_plan *plan, const crm_groups *groups);

/* Runs a pass over a partition's vehicles. CRM_PREPARE skips those that are already prepared. */
void crm_run_vehicles(const crm_vehicle_plan *plan, const crm_partition *partition, const crm_step *step, crm_pass pass,
                      crm_substep substep);

#endif
