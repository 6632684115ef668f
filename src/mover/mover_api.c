/* The public calls that move characters. All are checked, then all plan, and then each acts in turn. */
#include "mover/act.h"
#include "mover/arguments.h"
#include "mover/move.h"
#include "world/bodies/characters.h"

/* With fewer movers, waking a worker takes longer than the work that it would do. */
enum { MIN_PARALLEL_MOVES = 64 };

typedef struct planned_move {
    crm_move move;
    crm_plan plan;
} planned_move;

typedef struct request {
    carom_world *world;
    const char *defs;
    char *movers;
    size_t def_stride, mover_stride;
    uint32_t count;
    float dt;
    planned_move *moves;
    uint32_t failed; /* the mover that a failed check is about */
} request;

static carom_mover *mover_at(const request *wanted, uint32_t index)
{
    return (carom_mover *)(wanted->movers + index * wanted->mover_stride);
}

static void prefetch_bytes(const void *first, size_t count)
{
    for (size_t offset = 0; offset < count; offset += 64) crm_prefetch((const char *)first + offset);
}

/* Each pass uses a few scattered parts of each move, which the CPU would not foresee. */
static void prefetch_after(const request *wanted, uint32_t index)
{
    if (index + 1 >= wanted->count) return;
    const planned_move *const next = &wanted->moves[index + 1];
    prefetch_bytes(mover_at(wanted, index + 1), CRM_MOVER_STATE_BYTES + sizeof(carom_mover_touch));
    prefetch_bytes(next, offsetof(planned_move, plan.mover.touches));
    prefetch_bytes(&next->plan.start, offsetof(crm_plan, contacts[1]) - offsetof(crm_plan, start));
}

static bool read_all(crm_call *call, request *wanted)
{
    for (uint32_t i = wanted->failed = 0; i < wanted->count; wanted->failed = ++i) {
        crm_move *const move = &wanted->moves[i].move;
        prefetch_after(wanted, i);
        move->world = wanted->world;
        move->plan = &wanted->moves[i].plan;
        move->dt = wanted->dt;
        if (i > 0 && wanted->def_stride == 0)
            move->gait = wanted->moves->move.gait;
        else if (!crm_read_gait(call, wanted->world, (const void *)(wanted->defs + i * wanted->def_stride),
                                &move->gait))
            return false;
        if (!crm_read_mover(call, mover_at(wanted, i), move)) return false;
    }
    return true;
}

static void plan_chunk(const void *context, crm_chunk chunk)
{
    const request *const wanted = context;
    for (uint32_t i = chunk.first; i < chunk.end; i++) {
        prefetch_after(wanted, i);
        crm_mover_plan(&wanted->moves[i].move);
    }
}

static bool plan_all(crm_call *call, request *wanted)
{
    crm_scheduler *const scheduler = wanted->count >= MIN_PARALLEL_MOVES ? wanted->world->scheduler : NULL;
    crm_world_begin_reading(wanted->world);
    crm_scheduler_begin_step(scheduler);
    crm_parallel_for(scheduler, wanted->count, crm_chunk_size(scheduler, wanted->count, 8, 64), plan_chunk, wanted);
    crm_scheduler_end_step(scheduler);
    crm_world_end_reading(wanted->world);
    for (uint32_t i = wanted->failed = 0; i < wanted->count; wanted->failed = ++i)
        if (!crm_check_position(call, "the mover's new position", wanted->moves[i].plan.mover.position)) return false;
    return true;
}

static bool reserve_bodies(crm_call *call, const request *wanted)
{
    carom_world *const world = wanted->world;
    uint32_t created = 0, adopted = 0;
    for (uint32_t i = 0; i < wanted->count; i++) {
        created += !wanted->moves[i].plan.mover.body.bits;
        adopted += !wanted->moves[i].move.own_row;
    }
    if (!(crm_ids_check_room(call, "bodies", &world->bodies.ids, created) &&
          crm_ids_check_room(call, "colliders", &world->colliders.ids, created)))
        return false;
    if (!crm_reserve_characters(world, created, adopted - created)) crm_fail_memory(call);
    return call->status == CAROM_OK;
}

static void write_mover(const carom_world *world, crm_plan *plan, carom_mover *mover)
{
    const bool has_touches = mover->size == sizeof *mover;
    const uint32_t old_count = has_touches ? min_u32(mover->touch_count, CAROM_MAX_MOVER_TOUCHES) : 0;
    plan->mover.touch_count = has_touches ? plan->contact_count : 0;
    crm_copy_mover_state(mover, &plan->mover, mover->size);
    for (uint32_t i = 0; i < plan->mover.touch_count; i++) {
        const crm_mover_contact *const contact = &plan->contacts[i];
        const crm_material *const material =
            crm_material_at_index(&world->colliders, contact->collider, contact->material_index);
        mover->touches[i] = (carom_mover_touch){crm_party_of(&world->bodies, &world->colliders, contact->collider),
                                                contact->point,
                                                contact->normal,
                                                contact->triangle,
                                                contact->material_index,
                                                material->friction,
                                                material->restitution,
                                                0};
    }
    for (uint32_t i = plan->contact_count; i < old_count; i++) mover->touches[i] = (carom_mover_touch){0};
}

static void act_all(const request *wanted)
{
    for (uint32_t i = 0; i < wanted->count; i++) {
        crm_move *const move = &wanted->moves[i].move;
        prefetch_after(wanted, i);
        /* Two copies of one mover may be in the batch. The second is unseen for a step, and then gets its own body. */
        const bool is_copy = move->mover->body.bits && crm_mover_body_is_taken(move);
        if (is_copy)
            move->mover->body.bits = 0;
        else
            crm_mover_act(wanted->world, move);
        write_mover(wanted->world, move->plan, mover_at(wanted, i));
    }
}

carom_status carom_mover_move(carom_world *world, const carom_mover_def *def, carom_mover *mover, float dt)
{
    CRM_USE_STANDARD_FLOATS(carom_mover_move, world, def, mover, dt);
    crm_call call = CRM_WORLD_CALL(world);
    planned_move move;
    request wanted = {world, (const char *)def, (char *)mover, .count = 1, .dt = dt, .moves = &move};
    if (crm_check_world(&call, world) && crm_check_range(&call, "dt", dt, 0, 1) &&
        crm_check_pointer(&call, "def", def) && crm_check_pointer(&call, "mover", mover) && read_all(&call, &wanted) &&
        dt >= CRM_MIN_DT && plan_all(&call, &wanted) && reserve_bodies(&call, &wanted))
        act_all(&wanted);
    return call.status;
}

static bool check_strides(crm_call *call, const request *wanted)
{
    const carom_mover *const first = mover_at(wanted, 0);
    if (wanted->def_stride % _Alignof(carom_mover_def))
        crm_fail(call, CAROM_INVALID_ARGUMENT, "def_stride is %zu, which would misalign a definition",
                 wanted->def_stride);
    else if (wanted->mover_stride % _Alignof(carom_mover) || wanted->mover_stride < first->size)
        crm_fail(call, CAROM_INVALID_ARGUMENT, "mover_stride is %zu, which would misalign or overlap movers",
                 wanted->mover_stride);
    return call->status == CAROM_OK;
}

carom_status carom_mover_move_many_strided(carom_world *world, const carom_mover_def *defs, size_t def_stride,
                                           carom_mover *movers, size_t mover_stride, size_t count, float dt)
{
    CRM_USE_STANDARD_FLOATS(carom_mover_move_many_strided, world, defs, def_stride, movers, mover_stride, count, dt);
    crm_call call = CRM_WORLD_CALL(world), quiet = {.name = ""};
    call.name = "carom_mover_move_many";
    request wanted = {world, (const char *)defs, (char *)movers, def_stride, mover_stride, (uint32_t)count, .dt = dt};
    if (!(crm_check_world(&call, world) && crm_check_range(&call, "dt", dt, 0, 1) &&
          crm_check_range(&call, "count", (double)count, 0, CAROM_MAX_MOVERS) && count > 0 &&
          crm_check_pointer(&call, "defs", defs) && crm_check_pointer(&call, "movers", movers) &&
          check_strides(&call, &wanted)))
        return call.status;
    if (!CRM_RESERVE(&world->allocator, &world->mover_plans, count * sizeof(planned_move)))
        return crm_fail_memory(&call);
    wanted.moves = (planned_move *)world->mover_plans.items;
    if (!(read_all(&quiet, &wanted) && (dt < CRM_MIN_DT || plan_all(&quiet, &wanted))))
        crm_fail_at_index(&call, &quiet, "movers", wanted.failed);
    else if (dt >= CRM_MIN_DT && reserve_bodies(&call, &wanted))
        act_all(&wanted);
    return call.status;
}
