/* Adding, configuring and removing joints. */
#include "body/joints.h"

#include "core/tuning.h"

#include "core/assert.h"

#include <string.h>

static const size_t sizes[] = {CRM_JOINT_COLUMNS(CRM_COLUMN_SIZE) 0};

void crm_joints_free(const carom_allocator *allocator, crm_joints *joints)
{
    crm_rows_free(allocator, &joints->rows, sizes);
    CRM_FREE(allocator, &joints->ids.slots);
    CRM_FREE(allocator, &joints->active);
    CRM_FREE(allocator, &joints->layouts);
    CRM_FREE(allocator, &joints->settings_pool);
    CRM_FREE(allocator, &joints->free_settings);
}

bool crm_joints_reserve_many(const carom_allocator *allocator, crm_joints *joints, uint32_t added, uint32_t configured)
{
    return crm_ids_reserve_many(allocator, &joints->ids, added) &&
           crm_rows_reserve(allocator, &joints->rows, sizes, joints->ids.slots.count + added) &&
           CRM_RESERVE(allocator, &joints->active, joints->ids.slots.count + added - 1) &&
           CRM_RESERVE(allocator, &joints->layouts, joints->layouts.count + configured) &&
           CRM_EXTEND_WITH_ZEROS(allocator, &joints->settings_pool, 1) &&
           CRM_RESERVE(allocator, &joints->settings_pool, joints->settings_pool.count + configured) &&
           CRM_RESERVE(allocator, &joints->free_settings, joints->settings_pool.count + configured);
}

bool crm_joints_reserve(const carom_allocator *allocator, crm_joints *joints)
{
    return crm_joints_reserve_many(allocator, joints, 1, 1);
}

static uint32_t *first_edge_of(crm_bodies *bodies, uint32_t body)
{
    crm_note_change(&bodies->changes, crm_body_row(bodies, body));
    return &bodies->first_joint[crm_body_row(bodies, body)];
}

void crm_joint_attach(crm_joints *joints, crm_bodies *bodies, uint32_t edge, uint32_t body)
{
    if (!body) return;
    CRM_ASSERT(crm_slot_is_live(&bodies->ids, body));
    bodies->joint_count[crm_body_row(bodies, body)]++;
    uint32_t *const first = first_edge_of(bodies, body);
    *crm_edge(joints, edge) = (crm_joint_edge){.body = body, .next = *first};
    if (*first) crm_edge(joints, *first)->previous = edge;
    crm_note_change(&joints->changes, *first / 2);
    *first = edge;
}

static void detach(crm_joints *joints, crm_bodies *bodies, uint32_t edge)
{
    const crm_joint_edge gone = *crm_edge(joints, edge);
    if (!gone.body) return;
    CRM_ASSERT(bodies->joint_count[crm_body_row(bodies, gone.body)] > 0);
    CRM_ASSERT((gone.previous ? crm_edge(joints, gone.previous)->next : *first_edge_of(bodies, gone.body)) == edge);
    bodies->joint_count[crm_body_row(bodies, gone.body)]--;
    if (gone.next) crm_edge(joints, gone.next)->previous = gone.previous;
    uint32_t *const first = first_edge_of(bodies, gone.body);
    *(gone.previous ? &crm_edge(joints, gone.previous)->next : first) = gone.next;
    crm_note_change(&joints->changes, gone.next / 2);
    crm_note_change(&joints->changes, gone.previous / 2);
}

uint32_t crm_joints_add(crm_joints *joints, crm_bodies *bodies, uint32_t body_a, uint32_t body_b, carom_joint_kind kind)
{
    CRM_ASSERT(body_a != body_b);
    if (joints->rows.count == 0) crm_rows_clear(&joints->rows, sizes, 0, 1);
    const uint32_t joint = crm_ids_allocate(&joints->ids);
    joints->rows.count = joints->ids.slots.count;
    crm_rows_clear(&joints->rows, sizes, joint, 1);
    joints->flags[joint] = (uint32_t)kind * CRM_JOINT_KIND_UNIT;
    crm_joint_attach(joints, bodies, 2 * joint, body_a);
    crm_joint_attach(joints, bodies, 2 * joint + 1, body_b);
    return joint;
}

/* A world has few layouts, however many joints. */
static uint32_t index_of_layout(crm_joints *joints, const crm_joint_layout *layout)
{
    for (uint32_t index = 0; index < joints->layouts.count; index++)
        if (memcmp(&joints->layouts.items[index], layout, sizeof *layout) == 0) return index;
    CRM_ASSERT(joints->layouts.count < joints->layouts.capacity);
    joints->layouts.items[joints->layouts.count] = *layout;
    return joints->layouts.count++;
}

void crm_joints_configure(crm_joints *joints, uint32_t joint, const crm_joint_settings *settings, uint32_t limited)
{
    const crm_joint_layout layout = crm_joint_layout_of(settings, limited, crm_joint_kind(joints, joint));
    const uint32_t index = index_of_layout(joints, &layout);
    if (crm_layout_of(joints, joint)->axes_with[CRM_LOCK] != layout.axes_with[CRM_LOCK])
        memset(&joints->load[joint], 0, offsetof(crm_joint_load, force));
    crm_note_change(&joints->changes, joint);
    joints->is_planned &= joints->layout[joint] == index;
    joints->layout[joint] = index;
    joints->flags[joint] = (joints->flags[joint] & ~(uint32_t)CRM_JOINT_LIMITED) | limited;

    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): a -0 only costs a record */
    if (!joints->settings[joint] && memcmp(settings, &joints->settings_pool.items[0], sizeof *settings) == 0) return;
    if (!joints->settings[joint])
        joints->settings[joint] = joints->free_settings.count
                                      ? joints->free_settings.items[--joints->free_settings.count]
                                      : joints->settings_pool.count++;
    CRM_ASSERT(joints->settings[joint] < joints->settings_pool.capacity);
    joints->settings_pool.items[joints->settings[joint]] = *settings;
}

void crm_joint_note_edit(crm_joints *joints, uint32_t joint, float distance)
{
    float *const travel = &joints->load[joint].travel;
    if (distance == 0 || *travel == -CRM_JOINT_EDIT_WINDOW) return;
    *travel = *travel == 0 ? -CRM_JOINT_EDIT_WINDOW : max_float(*travel, 0) + distance;
}

void crm_joint_reset_warm_start(crm_joints *joints, uint32_t joint)
{
    crm_note_change(&joints->changes, joint);
    joints->load[joint] = (crm_joint_load){0};
    joints->reactions[joint] = (crm_joint_reactions){0};
    for (size_t index = 0; index < CRM_ALL_AXES; index++) {
        crm_joint_axis *const axis = &joints->settings_pool.items[joints->settings[joint]].axes[index];
        axis->limit_force = axis->unused = axis->motor_force = axis->friction_force = 0;
    }
}

bool crm_joint_should_act(const crm_joints *joints, const crm_bodies *bodies, uint32_t joint)
{
    const crm_joint_edge *const ends = joints->ends[joint].of;
    const uint32_t flags =
        bodies->flags[crm_body_row(bodies, ends[0].body)] | bodies->flags[crm_body_row(bodies, ends[1].body)];
    return !(joints->flags[joint] & CRM_JOINT_BROKEN) &&
           (flags & (CRM_BODY_DYNAMIC | CRM_BODY_ASLEEP | CRM_BODY_DISABLED)) == CRM_BODY_DYNAMIC;
}

void crm_joint_update_active(crm_joints *joints, const crm_bodies *bodies, uint32_t joint)
{
    joints->is_planned = false; /* even if it stays active, a body may have stopped being dynamic */
    crm_note_change(&joints->changes, joint);
    const bool was_active = joints->flags[joint] & CRM_JOINT_ACTIVE;
    if (was_active == crm_joint_should_act(joints, bodies, joint)) return;
    joints->flags[joint] ^= CRM_JOINT_ACTIVE;
    if (was_active)
        crm_dense_remove(&joints->active, &joints->ids, joint);
    else
        crm_dense_add(&joints->active, &joints->ids, joint);
}

void crm_joints_update_active(crm_joints *joints, const crm_bodies *bodies, uint32_t row)
{
    for (uint32_t edge = bodies->first_joint[row]; edge; edge = crm_edge(joints, edge)->next)
        crm_joint_update_active(joints, bodies, edge / 2);
}

void crm_joints_remove(crm_joints *joints, crm_bodies *bodies, uint32_t joint)
{
    joints->flags[joint] |= CRM_JOINT_BROKEN;
    crm_joint_update_active(joints, bodies, joint);
    detach(joints, bodies, 2 * joint);
    detach(joints, bodies, 2 * joint + 1);
    crm_note_change(&joints->settings_changes, joints->settings[joint]);
    if (joints->settings[joint]) joints->free_settings.items[joints->free_settings.count++] = joints->settings[joint];
    crm_ids_release(&joints->ids, joint);
}

static bool edge_disables_collision(const crm_joints *joints, uint32_t edge, uint32_t other_body)
{
    return crm_edge(joints, edge ^ 1)->body == other_body &&
           !(joints->flags[edge / 2] & (CRM_JOINT_COLLIDES | CRM_JOINT_BROKEN));
}

/* Such a joint is in both bodies' lists, so walking both at once takes no longer than the shorter. */
bool crm_joints_disable_collision(const crm_joints *joints, const crm_bodies *bodies, uint32_t body_a, uint32_t body_b)
{
    uint32_t a = bodies->first_joint[crm_body_row(bodies, body_a)],
             b = bodies->first_joint[crm_body_row(bodies, body_b)];
    for (; a && b; a = crm_edge(joints, a)->next, b = crm_edge(joints, b)->next)
        if (edge_disables_collision(joints, a, body_b) || edge_disables_collision(joints, b, body_a)) return true;
    return false;
}
