/* Solving the core of a mechanism, whose joints form loops, exactly: by L D L^T of its matrix J W J^T, in which W
 * includes the trees that hang from its bodies. Breadth-first order keeps the matrix in a band, so a ring or a ladder
 * takes linear time. Cores differ too much to share a bundle, so here the lanes run down a column. */
#include "solver/joints/node_mass.h"
#include "solver/joints/passes.h"

enum { DOF = 6 };

typedef struct core_row {
    float jacobian[2][DOF], response[2][DOF]; /* J and W J^T, with the child's sign included */
    uint32_t nodes[2];
    uint32_t column; /* where its elements below the diagonal start, in the band */
    uint32_t height; /* how many those are */
    float pivot;     /* becomes its inverse */
    float softness, compliance;
    bool is_active;
} core_row;

/* Each column, and the solution, is followed by zeros, so that the last lanes can run past it. */
typedef struct core_memory {
    core_row *rows;
    float *x, *band;
} core_memory;

size_t WIDE_NAME(crm_core_bytes)(uint32_t row_count, uint32_t band_size)
{
    return row_count * sizeof(core_row) +
           ((size_t)row_count + band_size + ((size_t)row_count + 1) * WIDE_LANES) * sizeof(float);
}

static core_memory memory_of(const crm_joint_system *system, const crm_core *core)
{
    core_row *const rows = (core_row *)(system->factors + core->work_line * sizeof(crm_cache_line));
    float *const x = (float *)(rows + core->row_count);
    return (core_memory){rows, x, x + core->row_count + WIDE_LANES};
}

static void set(wide *value, size_t lane, float part)
{
    memcpy((char *)value + lane * sizeof part, &part, sizeof part);
}

static void get_motion(wide_motion motion, size_t lane, float sign, float parts[DOF])
{
    const wide all[DOF] = {motion.linear.x,  motion.linear.y,  motion.linear.z,
                           motion.angular.x, motion.angular.y, motion.angular.z};
    for (size_t i = 0; i < DOF; i++) parts[i] = sign * wide_lane(&all[i], lane);
}

static float dot(const float a[DOF], const float b[DOF])
{
    return (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) + (a[3] * b[3] + a[4] * b[4] + a[5] * b[5]);
}

static float dot_motion(const float a[DOF], const crm_motion *b)
{
    return dot(a, (const float[DOF]){b->linear.x, b->linear.y, b->linear.z, b->angular.x, b->angular.y, b->angular.z});
}

/* Copies a joint's rows out of its lane, and lays out their columns from `*next` on. */
static void read_joint(const crm_joint_system *system, crm_core_joint joint, core_row *rows, uint32_t *next)
{
    const joint_bundle bundle = bundle_at(system, joint.lane / WIDE_LANES);
    const size_t lane = joint.lane % WIDE_LANES;
    wide_node_mass masses[2];
    regularisation amounts;
    for (size_t side = 0; side < 2; side++) {
        const wide_index node = wide_index_from(&bundle.lanes->inputs[side].of[lane], 0, 1);
        read_node_mass(ordinary(nodes_at(system, &node)), &masses[side]);
        amounts.linear_scale[side] = masses[side].linear_scale;
        amounts.angular_scale[side] = masses[side].angular_scale;
    }
    find_regularisation(&bundle, &amounts);
    for (uint32_t index = 0; index < bundle.row_count; index++) {
        core_row *const row = &rows[joint.first_row + index];
        for (size_t side = 0; side < 2; side++) {
            const wide_motion jacobian = jacobian_of(&bundle, index, side);
            const float sign = side == CHILD ? -1.0f : 1.0f;
            get_motion(jacobian, lane, sign, row->jacobian[side]);
            get_motion(response_to(&masses[side], jacobian), lane, sign, row->response[side]);
            row->nodes[side] = bundle.lanes->inputs[side].of[lane];
        }
        const wide softness = regularisation_of(&bundle, index, &amounts);
        const joint_bound *const bound = index < bundle.lock_count ? NULL : bound_of(&bundle, index);
        row->softness = wide_lane(&softness, lane);
        row->compliance = bound ? wide_lane(&bound->compliance, lane) : 0;
        row->is_active = !bound || wide_mask_bits(bound->is_active) >> lane & 1;
        row->column = *next;
        row->height = joint.end_row - (joint.first_row + index) - 1;
        *next += row->height + WIDE_LANES;
    }
}

/* The velocity of one row per unit of impulse along another. */
static float coupling(const core_row *a, const core_row *b)
{
    float sum = 0;
    for (size_t side = 0; side < 2; side++)
        for (size_t other = 0; other < 2; other++)
            if (a->nodes[side] == b->nodes[other]) sum += dot(a->jacobian[side], b->response[other]);
    return sum;
}

/* to -= from * factor, over whole bundles. */
WIDE_INLINE void subtract_scaled(float *to, const float *from, size_t count, float factor)
{
    for (size_t i = 0; i < count; i += WIDE_LANES)
        wide_store(to + i, wide_sub(wide_load(to + i), wide_times(wide_load(from + i), factor)));
}

static float inverse_or_zero(float a) { return a > 1e-36f ? 1 / a : 0; }

void WIDE_NAME(crm_factor_core)(const crm_joint_system *system, const crm_core *core)
{
    const core_memory memory = memory_of(system, core);
    core_row *const rows = memory.rows;
    for (uint32_t i = 0, next = 0; i < core->joint_count; i++)
        read_joint(system, system->core_joints[core->first_joint + i], rows, &next);
    for (core_row *row = rows; row < rows + core->row_count; row++) {
        float *const column = memory.band + row->column;
        row->pivot = coupling(row, row);
        for (uint32_t i = 0; i < row->height; i++) column[i] = coupling(row + 1 + i, row);
        wide_store(column + row->height, wide_zero());
    }

    /* A column keeps L D, so that it is not scaled. */
    for (core_row *row = rows; row < rows + core->row_count; row++) {
        const float *const column = memory.band + row->column;
        row->pivot = row->is_active ? inverse_or_zero(max_float(row->pivot, 0) + row->softness + row->compliance) : 0;
        for (uint32_t i = 0; i < row->height; i++) {
            const float factor = column[i] * row->pivot;
            if (factor == 0) continue;
            row[1 + i].pivot -= factor * column[i];
            subtract_scaled(memory.band + row[1 + i].column, column + i + 1, row->height - i - 1, factor);
        }
    }
}

static crm_joint_node *node_of(const crm_joint_system *system, const core_row *row, size_t side)
{
    return (crm_joint_node *)(system->nodes + row->nodes[side]);
}

static void add_to_motion(crm_motion *motion, const float parts[DOF], float factor)
{
    motion->linear = vec3_add(motion->linear, vec3_scale((carom_vec3){parts[0], parts[1], parts[2]}, factor));
    motion->angular = vec3_add(motion->angular, vec3_scale((carom_vec3){parts[3], parts[4], parts[5]}, factor));
}

static float fixed_change_in(const joint_bundle *bundle, size_t index, size_t lane, solve_kind kind)
{
    if (kind != VELOCITY || index < bundle->lock_count) return 0;
    const wide fixed = fixed_change_of(bundle, index);
    return wide_lane(&fixed, lane);
}

/* Fills x with what each row still lacks. Meanwhile, a node's `impulse` holds its motion after the fixed changes. */
static void find_shortfalls(const crm_joint_system *system, const crm_core *core, core_memory memory, solve_kind kind)
{
    for (const core_row *row = memory.rows; row < memory.rows + core->row_count; row++)
        for (size_t side = 0; side < 2; side++)
            node_of(system, row, side)->impulse = node_of(system, row, side)->motion;
    for (uint32_t i = 0; i < core->joint_count; i++) {
        const crm_core_joint joint = system->core_joints[core->first_joint + i];
        const joint_bundle bundle = bundle_at(system, joint.lane / WIDE_LANES);
        const size_t lane = joint.lane % WIDE_LANES;
        for (size_t index = 0; index < bundle.row_count; index++) {
            const core_row *const row = &memory.rows[joint.first_row + index];
            const joint_row *const own = &bundle.rows[index];
            const wide target = wide_sub_product(
                own->target, leak_of(&bundle, index, wide_splat(row->softness), wide_splat(row->pivot)),
                bundle.impulses[index]);
            memory.x[joint.first_row + index] =
                kind == RELAXATION ? 0 : wide_lane(kind == VELOCITY ? &target : &own->shift, lane);
            const float fixed = fixed_change_in(&bundle, index, lane, kind);
            for (size_t side = 0; side < 2 && fixed != 0; side++)
                add_to_motion(&node_of(system, row, side)->impulse, row->response[side], fixed);
        }
    }
    for (uint32_t i = 0; i < core->row_count; i++)
        for (size_t side = 0; side < 2; side++)
            memory.x[i] -= dot_motion(memory.rows[i].jacobian[side], &node_of(system, &memory.rows[i], side)->impulse);
    wide_store(memory.x + core->row_count, wide_zero());
}

static void substitute(core_memory memory, uint32_t row_count)
{
    float *const x = memory.x;
    for (uint32_t i = 0; i < row_count; i++)
        subtract_scaled(x + i + 1, memory.band + memory.rows[i].column, memory.rows[i].height,
                        x[i] * memory.rows[i].pivot);
    for (uint32_t i = row_count; i-- > 0;) {
        const float *const column = memory.band + memory.rows[i].column;
        float sum = x[i];
        for (uint32_t j = memory.rows[i].height; j-- > 0;) sum -= column[j] * x[i + 1 + j];
        x[i] = sum * memory.rows[i].pivot;
    }
}

/* Gives the joints their impulses, and the nodes their sums. A bundle's idle lanes must follow the lane that they
 * repeat. */
static void write_solution(const crm_joint_system *system, const crm_core *core, core_memory memory, solve_kind kind)
{
    for (const core_row *row = memory.rows; row < memory.rows + core->row_count; row++)
        for (size_t side = 0; side < 2; side++) node_of(system, row, side)->impulse = (crm_motion){0};
    for (uint32_t i = 0; i < core->joint_count; i++) {
        const crm_core_joint joint = system->core_joints[core->first_joint + i];
        const joint_bundle bundle = bundle_at(system, joint.lane / WIDE_LANES);
        const size_t first = joint.lane % WIDE_LANES;
        for (size_t index = 0; index < bundle.row_count; index++) {
            const core_row *const row = &memory.rows[joint.first_row + index];
            const float x = memory.x[joint.first_row + index] + fixed_change_in(&bundle, index, first, kind);
            for (size_t side = 0; side < 2; side++)
                add_to_motion(&node_of(system, row, side)->impulse, row->jacobian[side], x);
            wide *const field = kind == POSITION ? &bundle.rows[index].shift : &bundle.rows[index].change;
            for (size_t lane = first;
                 lane < WIDE_LANES && bundle.lanes->joint.of[lane] == bundle.lanes->joint.of[first]; lane++)
                set(field, lane, kind == RELAXATION ? wide_lane(field, lane) + x : x);
        }
    }
}

void WIDE_NAME(crm_solve_core)(const crm_joint_system *system, const crm_core *core, solve_kind kind)
{
    const core_memory memory = memory_of(system, core);
    find_shortfalls(system, core, memory, kind);
    substitute(memory, core->row_count);
    write_solution(system, core, memory, kind);
}
