#include "world/vehicles/hits.h"

#include "core/tuning.h"
#include "world/world.h"

#include <float.h>

carom_vec3 crm_wheel_contact(const crm_wheel_cast *cast, carom_vec3 normal)
{
    const carom_vec3 radial = vec3_sub(normal, vec3_scale(cast->axle, vec3_dot(cast->axle, normal)));
    return vec3_sub(vec3_scale(radial, -cast->disc_radius / vec3_length(radial)),
                    vec3_scale(normal, cast->convex_radius));
}

const crm_material *crm_material_hit(const crm_colliders *colliders, const crm_wheel_hit *hit)
{
    const carom_shape *const shape = colliders->source[hit->collider].shape;
    const crm_material *const own = &colliders->material[hit->collider];
    return shape->kind == CRM_TRIANGLE ? crm_mesh_material(shape->mesh, hit->triangle, own) : own;
}

bool crm_user_accepts_ground(const crm_wheel_cast *cast, crm_wheel_hit *hit)
{
    const carom_world *const world = cast->context;
    const crm_bodies *const bodies = &world->bodies;
    const crm_colliders *const colliders = &world->colliders;
    const uint32_t proxy = crm_wheel_proxy(bodies, colliders, crm_body_row(bodies, cast->chassis));
    hit->friction = crm_material_hit(colliders, hit)->friction;
    if (!proxy) return true;
    carom_contact_edit contact = {.a = crm_party_of(bodies, colliders, proxy),
                                  .b = crm_party_of(bodies, colliders, hit->collider),
                                  .friction = hit->friction,
                                  .triangle_a = CAROM_NO_TRIANGLE};
    if (world->broad.filter.accept && !world->broad.filter.accept(world->broad.filter.context, &contact.a, &contact.b))
        return false;
    const crm_editor *const editor = &world->narrow.editor;
    if (!(editor->edit && (colliders->flags[proxy] | colliders->flags[hit->collider]) & CRM_PAIR_EDITABLE)) return true;
    contact.normal = vec3_scale(hit->normal, -1);
    /* The wheel touches wherever its suspension can put it. */
    const float radius = cast->disc_radius + cast->convex_radius, length = hit->distance - radius;
    const float reached = min_float(max_float(length, -CRM_BUMP_STOP_DEPTH * radius), cast->travel);
    contact.gap = (length - reached) * vec3_dot(contact.normal, cast->direction);
    contact.point = pos_add(cast->start,
                            vec3_add(vec3_scale(cast->direction, hit->distance), crm_wheel_contact(cast, hit->normal)));
    contact.triangle_b = crm_user_triangle(colliders, hit->collider, hit->triangle);
    editor->edit(editor->context, &contact);
    if (contact.friction >= 0 && contact.friction <= FLT_MAX) hit->friction = contact.friction;
    return !contact.is_vetoed;
}
