/* Calls the user's contact editor, and applies its edits to pairs. */
#include "narrowphase/editor.h"

#include "narrowphase/collide_mesh.h"

#include <float.h>

static void set_surface(const crm_scene *scene, uint32_t pair, crm_surface surface)
{
    crm_pair_set_surface(scene->pairs, pair, surface);
    if (scene->pairs->contact[pair])
        scene->pool->contacts.items[scene->pairs->contact[pair]].friction = surface.friction;
}

/* Returns the centre of the collider's shape, or of its triangle. */
static carom_pos place_side(const crm_scene *scene, uint32_t collider, uint32_t triangle, crm_oriented_shape *shape,
                            crm_detail *detail)
{
    const crm_exact_pose pose = crm_collider_pose(scene->bodies, scene->colliders, collider);
    detail->source = scene->colliders->source[collider].shape;
    *shape = (crm_oriented_shape){quat_mul(pose.body_rotation, pose.shape_rotation), detail->source->geometry};
    const carom_pos centre = crm_point_at_pose(&pose, detail->source->centre);
    return pos_add(centre, crm_narrow_to_triangle(shape, detail, triangle));
}

/* Only a pair that the solver has taken up stores a manifold. Any other is collided again, as two convex shapes. */
static carom_pos point_of(const crm_editor *editor, const crm_scene *scene, uint32_t pair)
{
    const crm_pairs *const pairs = scene->pairs;
    const crm_colliders *const colliders = scene->colliders;
    const uint32_t a = pairs->a[pair], b = pairs->b[pair], flags = pairs->flags[pair];
    if (pairs->contact[pair] && flags & CRM_PAIR_HAS_POINT && !(flags & CRM_PAIR_FOLLOWS))
        return pos_add(scene->bodies->position[crm_body_row(scene->bodies, colliders->body[a])].at,
                       scene->pool->contacts.items[pairs->contact[pair]].arm_a);
    crm_shape_pair shapes = {.reach = CAROM_MAX_LENGTH};
    const carom_pos centre = place_side(scene, a, pairs->triangles[pair].a, &shapes.a, &shapes.detail_a);
    shapes.offset = pos_sub(place_side(scene, b, pairs->triangles[pair].b, &shapes.b, &shapes.detail_b), centre);
    if (crm_collider_kind(colliders, b) == CRM_TRIANGLE) shapes.detail_b.source = NULL;
    crm_pair_manifold manifold;
    crm_batch_kernels_for(*editor->backend)
        ->collide(crm_collider_kind(colliders, a), crm_collider_kind(colliders, b), 1, &shapes, &manifold);
    return pos_add(centre, manifold.points[0].point);
}

/* A friction or restitution that is out of range is ignored. */
static void call_editor(const crm_editor *editor, const crm_scene *scene, uint32_t pair)
{
    const crm_pairs *const pairs = scene->pairs;
    const crm_surface mixed = pairs->surface[pair];
    carom_contact_edit contact = {
        .a = crm_party_of(scene->bodies, scene->colliders, pairs->a[pair]),
        .b = crm_party_of(scene->bodies, scene->colliders, pairs->b[pair]),
        .normal = pairs->axis[pair].normal,
        .gap = pairs->gap[pair],
        .friction = mixed.friction,
        .restitution = mixed.restitution,
        .point = point_of(editor, scene, pair),
        .triangle_a = crm_user_triangle(scene->colliders, pairs->a[pair], pairs->triangles[pair].a),
        .triangle_b = crm_user_triangle(scene->colliders, pairs->b[pair], pairs->triangles[pair].b),
    };
    editor->edit(editor->context, &contact);
    set_surface(
        scene, pair,
        (crm_surface){contact.friction >= 0 && contact.friction <= FLT_MAX ? contact.friction : mixed.friction,
                      contact.restitution >= 0 && contact.restitution <= 1 ? contact.restitution : mixed.restitution});
    const bool moves_a = pairs->flags[pair] & CRM_PAIR_A_DYNAMIC && !contact.a_is_immovable,
               moves_b = pairs->flags[pair] & CRM_PAIR_B_DYNAMIC && !contact.b_is_immovable;
    pairs->flags[pair] |= CRM_PAIR_EDITED | (contact.is_vetoed || !(moves_a || moves_b) ? CRM_PAIR_VETOED : 0u) |
                          (contact.a_is_immovable ? CRM_PAIR_A_IMMOVABLE : 0u) |
                          (contact.b_is_immovable ? CRM_PAIR_B_IMMOVABLE : 0u);
}

void crm_edit_pairs(const crm_editor *editor, const crm_scene *scene, const crm_narrow_kernels *kernels,
                    const crm_step *step)
{
    crm_pairs *const pairs = scene->pairs;
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_EDITABLE) {
        const uint32_t old_flags = pairs->flags[pair];
        pairs->flags[pair] &=
            ~(uint32_t)(CRM_PAIR_EDITED | CRM_PAIR_VETOED | CRM_PAIR_A_IMMOVABLE | CRM_PAIR_B_IMMOVABLE);
        if (old_flags & CRM_PAIR_EDITED) set_surface(scene, pair, crm_mixed_surface(pairs, scene->colliders, pair));
        if (!pairs->role[pair]) continue;
        if (editor->edit) call_editor(editor, scene, pair);
        /* A pair's role depends on whether it can bounce. */
        if ((pairs->flags[pair] ^ old_flags) & CRM_PAIR_BOUNCY) kernels->collide_listed(scene, step, &pair, 1);
        if (pairs->flags[pair] & CRM_PAIR_VETOED) pairs->role[pair] = 0;
    }
}

bool crm_edit_late_pair(const crm_editor *editor, const crm_scene *scene, const crm_narrow_kernels *kernels,
                        const crm_step *step, uint32_t pair)
{
    const crm_pairs *const pairs = scene->pairs;
    if (editor->edit && (pairs->flags[pair] & (CRM_PAIR_EDITABLE | CRM_PAIR_EDITED)) == CRM_PAIR_EDITABLE &&
        !pairs->contact[pair]) {
        /* The collision is only for the editor to see. The run must not depend on there being one. */
        const uint32_t by_collision = CRM_PAIR_HAS_POINT | CRM_PAIR_HAS_PATCH | CRM_PAIR_MERGED | CRM_PAIR_BURIED,
                       flags = pairs->flags[pair];
        const crm_pair_axis axis = pairs->axis[pair];
        const float gap = pairs->gap[pair], recycle_distance = pairs->recycle_distance[pair],
                    strain = pairs->strain[pair];
        const uint8_t role = pairs->role[pair];
        kernels->collide_listed(scene, step, &pair, 1);
        call_editor(editor, scene, pair);
        pairs->flags[pair] = (pairs->flags[pair] & ~by_collision) | (flags & by_collision);
        pairs->axis[pair] = axis;
        pairs->gap[pair] = gap;
        pairs->recycle_distance[pair] = recycle_distance;
        pairs->strain[pair] = strain;
        pairs->role[pair] = role;
    }
    return pairs->flags[pair] & CRM_PAIR_VETOED;
}
