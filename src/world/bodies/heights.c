/* The public call that changes a patch of a collider's height field. */
#include "broadphase/find_pairs.h"
#include "world/bodies/body_state.h"

#include <stdio.h>

static bool check_heights(crm_call *call, const crm_mesh *mesh, const float *heights, size_t count)
{
    const float limit = CAROM_MAX_LENGTH / max_float(fabsf(mesh->scale.y), 1);
    for (size_t i = 0; i < count; i++) {
        if (fabsf(heights[i]) <= limit) continue;
        char field[48];
        (void)snprintf(field, sizeof field, "heights[%zu]", i);
        return crm_check_range(call, field, heights[i], -limit, limit);
    }
    return true;
}

static bool check_patch(crm_call *call, const carom_shape *shape, const uint32_t first[2], const uint32_t count[2],
                        const float *heights)
{
    if (shape->kind != CRM_TRIANGLE || !shape->mesh->heights) {
        crm_fail(call, CAROM_INVALID_ARGUMENT, "the collider's shape is not a height field");
        return false;
    }
    const crm_mesh *const mesh = shape->mesh;
    return crm_check_range(call, "first_x", first[0], 0, mesh->count_x - 1) &&
           crm_check_range(call, "first_z", first[1], 0, mesh->count_z - 1) &&
           crm_check_range(call, "count_x", count[0], 1, mesh->count_x - first[0]) &&
           crm_check_range(call, "count_z", count[1], 1, mesh->count_z - first[1]) &&
           crm_check_pointer(call, "heights", heights) &&
           check_heights(call, mesh, heights, (size_t)count[0] * count[1]);
}

/* Gives the collider a field that it may change, and that a restored frame would change back. */
static bool prepare_field(crm_call *call, carom_world *world, uint32_t collider, crm_sample_range range)
{
    carom_shape **const shape = &world->colliders.source[collider].shape, *own = *shape;
    if (!own->mesh->is_edited && crm_height_field_copy(call, &world->allocator, *shape,
                                                       crm_id_of(&world->colliders.ids, collider), &own) != CAROM_OK)
        return false;
    if (own != *shape) {
        carom_shape_release(*shape);
        *shape = own;
    } else if (world->history.shadow &&
               !crm_height_patch_push(&world->allocator, &world->history.patches, own, range)) {
        crm_fail_memory(call);
    }
    return call->status == CAROM_OK;
}

static crm_aabb aabb_in_world(const carom_world *world, uint32_t collider, const crm_aabb *in_shape)
{
    const crm_exact_pose pose = crm_collider_pose(&world->bodies, &world->colliders, collider);
    crm_aabb aabb = CRM_EMPTY_AABB;
    for (uint32_t corner = 0; corner < 8; corner++) {
        const carom_vec3 at = {(corner & 1 ? in_shape->high : in_shape->low)[0],
                               (corner & 2 ? in_shape->high : in_shape->low)[1],
                               (corner & 4 ? in_shape->high : in_shape->low)[2]};
        const carom_vec3 p = pos_sub(crm_point_at_pose(&pose, at), (carom_pos){0});
        aabb = crm_aabb_union(aabb, (crm_aabb){{p.x, p.y, p.z, 0}, {p.x, p.y, p.z, 0}});
    }
    return aabb;
}

/* A character's mover holds it up, so its body mostly has no pair with the ground. */
static bool may_rest_on(const crm_broad_phase *broad, uint32_t collider, uint32_t field)
{
    const crm_colliders *const colliders = broad->colliders;
    if (colliders->flags[field] & CRM_COLLIDER_DISABLED) return false;
    return colliders->flags[collider] & CRM_COLLIDER_CHARACTER
               ? crm_filters_match(colliders->filter[collider], colliders->filter[field])
               : crm_may_collide(broad, field, collider);
}

/* Lists the colliders there that may touch the field. False if memory ran out. */
static bool find_above(carom_world *world, uint32_t field, const crm_aabb *aabb, crm_indices *above)
{
    crm_broad_phase *const broad = &world->broad;
    const crm_tree *const trees[] = {&broad->moving_tree, &broad->sleeping_tree};
    for (size_t tree = 0; tree < 2; tree++) {
        const uint32_t *const found = broad->found.items,
                              count = broad->kernels->query(trees[tree], aabb, broad->found.items);
        for (uint32_t i = 0; i < count; i++)
            if (may_rest_on(broad, found[i], field) && !CRM_PUSH(&world->allocator, above, found[i])) return false;
    }
    return true;
}

typedef struct lift {
    uint32_t row;
    carom_vec3 by;
} lift;

/* What an edit does to bodies. It is found before anything changes, because that may run out of memory. */
typedef struct effects {
    crm_indices woken;     /* colliders */
    crm_indices is_lifted; /* a bit for each body row */
    CRM_ARRAY(lift) lifts;
} effects;

/* A buried body would fall for ever, so it rises with the ground. So do those that it touches, and so on, or it would
 * be put inside the rest of its stack. */
static bool find_lifts(carom_world *world, uint32_t field, crm_sample_range range, const float *heights, effects *found)
{
    const crm_bodies *const bodies = &world->bodies;
    const crm_colliders *const colliders = &world->colliders;
    const crm_exact_pose pose = crm_collider_pose(bodies, colliders, field);
    const carom_quat turn = quat_mul(pose.body_rotation, pose.shape_rotation);
    for (uint32_t i = 0, first_carried = found->woken.count; i < found->woken.count; i++) {
        const uint32_t flags =
            colliders->flags[found->woken.items[i]] | (colliders->flags[field] & CRM_COLLIDER_SENSOR);
        const uint32_t row = crm_body_row(bodies, colliders->body[found->woken.items[i]]), word = row / CRM_WORD_BITS;
        if ((flags & (CRM_COLLIDER_DYNAMIC | CRM_COLLIDER_SENSOR)) != CRM_COLLIDER_DYNAMIC) continue;
        const carom_vec3 centre = quat_rotate(quat_inverse(turn), pos_sub(bodies->position[row].at, pose.origin));
        const float rise =
            crm_height_edit_lift(colliders->source[field].shape->mesh, range, heights, centre, i >= first_carried);
        if (rise == 0) continue;
        if (!CRM_EXTEND_WITH_ZEROS(&world->allocator, &found->is_lifted, word + 1)) return false;
        if (found->is_lifted.items[word] >> row % CRM_WORD_BITS & 1) continue;
        found->is_lifted.items[word] |= 1u << row % CRM_WORD_BITS;
        if (!CRM_PUSH(&world->allocator, &found->lifts, ((lift){row, quat_rotate(turn, (carom_vec3){0, rise, 0})})))
            return false;
        for (uint32_t own = bodies->first_collider[row]; own; own = colliders->siblings[own].next)
            if (!(colliders->flags[own] & CRM_COLLIDER_SENSOR ||
                  find_above(world, field, &colliders->aabb[own], &found->woken)))
                return false;
    }
    return true;
}

static void edit(crm_call *call, carom_world *world, uint32_t field, crm_sample_range range, const float *heights)
{
    const crm_aabb in_shape = crm_height_edit_aabb(world->colliders.source[field].shape->mesh, range, heights);
    const crm_aabb moved = aabb_in_world(world, field, &in_shape);
    effects found = {0};
    if (!(find_above(world, field, &moved, &found.woken) && find_lifts(world, field, range, heights, &found))) {
        crm_fail_memory(call);
    } else if (prepare_field(call, world, field, range)) {
        const uint32_t *const body_of = world->colliders.body, row = crm_body_row(&world->bodies, body_of[field]);
        crm_wake_body(&world->sleep, row);
        for (uint32_t i = 0; i < found.woken.count; i++)
            crm_wake_body(&world->sleep, crm_body_row(&world->bodies, body_of[found.woken.items[i]]));
        for (uint32_t i = 0; i < found.lifts.count; i++) {
            const lift next = found.lifts.items[i];
            const carom_body_state state = crm_body_state(&world->bodies, next.row);
            crm_world_set_pose(world, next.row, pos_add(state.position, next.by), state.rotation);
            if (!(world->bodies.flags[next.row] & CRM_BODY_CHARACTER)) continue;
            crm_character *const character = crm_character_of(&world->bodies, next.row);
            character->lift = vec3_add(character->lift, next.by);
        }
        crm_height_field_edit(world->colliders.source[field].shape, range, heights);
        crm_collider_place(&world->colliders, field, world->bodies.centre[row]);
        crm_broad_phase_reinsert(&world->broad, field);
    }
    CRM_FREE(&world->allocator, &found.woken);
    CRM_FREE(&world->allocator, &found.is_lifted);
    CRM_FREE(&world->allocator, &found.lifts);
}

carom_status carom_collider_set_heights(carom_world *world, carom_collider_id collider, uint32_t first_x,
                                        uint32_t first_z, uint32_t count_x, uint32_t count_z, const float *heights)
{
    CRM_USE_STANDARD_FLOATS(carom_collider_set_heights, world, collider, first_x, first_z, count_x, count_z, heights);
    crm_call call = CRM_WORLD_CALL(world);
    const crm_sample_range range = {{first_x, first_z}, {first_x + count_x, first_z + count_z}};
    uint32_t slot;
    if (crm_find_collider(&call, world, collider, &slot) &&
        check_patch(&call, world->colliders.source[slot].shape, range.low, (const uint32_t[]){count_x, count_z},
                    heights))
        edit(&call, world, slot, range, heights);
    return call.status;
}
