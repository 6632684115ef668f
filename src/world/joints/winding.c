/* Counting a hinge's turns between steps. */
#include "world/joints/winding.h"

#include "solver/joints/kernels.h"
#include "world/joints/joint_api.h"

static const double WHOLE_TURN = 2 * CRM_PI;
/* A hinge that is no further than this past its stop stays in its turn, rad. */
static const double UNWINDING_EXCESS = 0.1;

/* Halves round towards zero, so that a hinge at half a turn stays in its first. */
static double nearest_turns(double angle) { return copysign(ceil(fabs(angle) / WHOLE_TURN - 0.5), angle); }

static float phase_of(const carom_world *world, uint32_t joint)
{
    const carom_joint_axis axis = (carom_joint_axis)(CAROM_ABOUT_X + crm_layout_of(&world->joints, joint)->hinge);
    float phase, rate;
    crm_joint_kernels_for(world->backend)->measure(&world->scene, joint, axis, &phase, &rate);
    return phase;
}

/* NULL unless the joint is a hinge with a limit. */
static const crm_joint_axis *limit_of(const carom_world *world, uint32_t joint)
{
    const uint32_t hinge = crm_layout_of(&world->joints, joint)->hinge, axis = CAROM_ABOUT_X + hinge;
    return hinge != CRM_NO_HINGE && world->joints.flags[joint] >> axis & 1 ? &crm_settings_of(world, joint)->axes[axis]
                                                                           : NULL;
}

double crm_wound_angle(crm_winding winding, float phase)
{
    return (winding.turns + nearest_turns(winding.phase - phase)) * WHOLE_TURN + phase;
}

void crm_unwind_into_range(carom_world *world, uint32_t joint)
{
    const crm_joint_axis *const limit = limit_of(world, joint);
    if (!limit) return;
    crm_winding *const winding = &world->joints.winding[joint];
    const double angle = crm_wound_angle(*winding, phase_of(world, joint));
    if (angle >= limit->lower - UNWINDING_EXCESS && angle <= limit->upper + UNWINDING_EXCESS) return;

    /* It is taken to the turn inside the range that is nearest to it. A range of under a turn may hold none, and then
     * the nearest to its middle is best. */
    const double half = fmin((double)limit->upper - limit->lower, WHOLE_TURN) / 2;
    crm_note_change(&world->joints.changes, joint);
    winding->turns += (float)nearest_turns((angle > limit->upper ? limit->upper - half : limit->lower + half) - angle);
}

void crm_start_winding_near(carom_world *world, uint32_t joint, double angle)
{
    crm_winding *const winding = &world->joints.winding[joint];
    *winding = (crm_winding){0};
    crm_note_change(&world->joints.changes, joint);
    if (crm_layout_of(&world->joints, joint)->hinge == CRM_NO_HINGE) return;
    winding->phase = phase_of(world, joint);
    /* A phase of pi in float is just over half a turn, but belongs to the first. */
    if (angle != 0) winding->turns += (float)nearest_turns(angle - winding->phase);
}

void crm_start_winding(carom_world *world, uint32_t joint)
{
    crm_start_winding_near(world, joint, 0);
    crm_unwind_into_range(world, joint);
}

void crm_recount_turns(carom_world *world, uint32_t joint)
{
    const crm_joint_axis *const limit = limit_of(world, joint);
    if (limit && crm_spring_is_rigid(limit->limit_spring) &&
        limit->upper - limit->lower <= WHOLE_TURN + UNWINDING_EXCESS)
        crm_unwind_into_range(world, joint);
}

void crm_recount_turns_of_body(carom_world *world, uint32_t row)
{
    for (uint32_t edge = world->bodies.first_joint[row]; edge; edge = crm_edge(&world->joints, edge)->next)
        crm_recount_turns(world, edge / 2);
}
