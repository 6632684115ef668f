/* Adding and removing colliders, and placing their shapes on their bodies. */
#include "body/colliders.h"

#include "core/tuning.h"

static const size_t sizes[] = {CRM_COLLIDER_COLUMNS(CRM_COLUMN_SIZE) 0};

bool crm_colliders_init(const carom_allocator *allocator, crm_colliders *colliders)
{
    if (!crm_colliders_reserve(allocator, colliders)) return false;
    crm_rows_clear(&colliders->rows, sizes, 0, 1);
    colliders->rows.count = 1;
    return true;
}

void crm_colliders_free(const carom_allocator *allocator, crm_colliders *colliders)
{
    for (uint32_t collider = 1; collider < colliders->rows.count; collider++)
        carom_shape_release(colliders->source[collider].shape);
    crm_rows_free(allocator, &colliders->rows, sizes);
    CRM_FREE(allocator, &colliders->ids.slots);
    CRM_FREE(allocator, &colliders->moving);
    CRM_FREE(allocator, &colliders->dirty);
}

bool crm_colliders_reserve_many(const carom_allocator *allocator, crm_colliders *colliders, uint32_t count)
{
    const size_t rows = (size_t)colliders->rows.count + count;
    return crm_ids_reserve_many(allocator, &colliders->ids, count) &&
           crm_rows_reserve(allocator, &colliders->rows, sizes, rows) &&
           CRM_RESERVE(allocator, &colliders->moving, rows) && CRM_RESERVE(allocator, &colliders->dirty, rows);
}

void crm_collider_sync_body_flags(crm_colliders *colliders, uint32_t collider, uint32_t body_flags)
{
    const uint32_t old = colliders->flags[collider];
    const uint32_t flags = (old & ~(uint32_t)CRM_COLLIDER_CLASS) | crm_collider_class_of(body_flags);
    colliders->flags[collider] = flags;
    crm_note_change(&colliders->changes, collider);
    if (crm_collider_is_awake(flags) == crm_collider_is_awake(old)) return;

    if (crm_collider_is_awake(flags))
        crm_dense_add(&colliders->moving, &colliders->ids, collider);
    else
        crm_dense_remove(&colliders->moving, &colliders->ids, collider);
    colliders->motion_bound[collider] = (crm_motion_bound){0};
}

uint32_t crm_colliders_add(crm_colliders *colliders, crm_bodies *bodies, uint32_t body_row)
{
    const uint32_t collider = crm_ids_allocate(&colliders->ids);
    CRM_ASSERT(collider <= colliders->rows.count && collider < colliders->rows.capacity);
    const bool is_reused = collider < colliders->rows.count;
    /* A reused slot may still be in the dirty list, and its old pairs may still exist. */
    const uint32_t kept_flags = is_reused ? colliders->flags[collider] & CRM_COLLIDER_DIRTY : 0;
    if (!is_reused) colliders->rows.count++;
    crm_colliders *const store = colliders;
    const uint32_t to = collider;
    const bool is_lazy = store->rows.is_lazy;
    CRM_COLLIDER_COLUMNS_BY_USE(CRM_CLEAR_CELL, CRM_CLEAR_SPARSE_CELL)
    colliders->flags[collider] = kept_flags;
    crm_collider_attach(colliders, bodies, collider, body_row);
    return collider;
}

void crm_collider_attach(crm_colliders *colliders, crm_bodies *bodies, uint32_t collider, uint32_t body_row)
{
    CRM_ASSERT(body_row > 0 && body_row < bodies->rows.count);
    colliders->body[collider] = bodies->slot[body_row];
    const uint32_t next = bodies->first_collider[body_row];
    CRM_ASSERT(next != collider && (!next || !colliders->siblings[next].previous));
    CRM_ASSERT(!colliders->siblings[collider].next);
    if (next) {
        colliders->siblings[collider].next = next;
        colliders->siblings[next].previous = collider;
    }
    crm_note_change(&colliders->changes, next);
    bodies->first_collider[body_row] = collider;

    crm_collider_sync_body_flags(colliders, collider, bodies->flags[body_row]);
}

void crm_colliders_remove(crm_colliders *colliders, crm_bodies *bodies, uint32_t collider)
{
    const crm_siblings siblings = colliders->siblings[collider];
    CRM_ASSERT(!siblings.next || colliders->siblings[siblings.next].previous == collider);
    CRM_ASSERT(siblings.previous ? colliders->siblings[siblings.previous].next == collider
                                 : bodies->first_collider[crm_body_row(bodies, colliders->body[collider])] == collider);
    if (siblings.next) colliders->siblings[siblings.next].previous = siblings.previous;
    if (siblings.previous)
        colliders->siblings[siblings.previous].next = siblings.next;
    else
        bodies->first_collider[crm_body_row(bodies, colliders->body[collider])] = siblings.next;

    crm_collider_sync_body_flags(colliders, collider, CRM_BODY_DISABLED);
    if (colliders->flags[collider] & (CRM_COLLIDER_PAIRED | CRM_COLLIDER_DIRTY))
        crm_collider_mark_dirty(colliders, collider, CRM_COLLIDER_REPLACED);
    colliders->flags[collider] &= ~(uint32_t)CRM_COLLIDER_NEEDS_QUERY;
    crm_note_change(&colliders->changes, siblings.next);
    crm_note_change(&colliders->changes, siblings.previous);
    carom_shape_release(colliders->source[collider].shape);
    colliders->source[collider].shape = NULL;
    crm_ids_release(&colliders->ids, collider);
}

static carom_vec3 point_in_body(carom_vec3 origin, carom_quat rotation, carom_vec3 in_shape)
{
    return vec3_is_zero(in_shape) ? origin : vec3_add(origin, quat_rotate(rotation, in_shape));
}

carom_vec3 crm_collider_point(const crm_colliders *colliders, uint32_t collider, carom_vec3 in_shape)
{
    return point_in_body(colliders->source[collider].position, colliders->placement[collider].rotation, in_shape);
}

crm_exact_pose crm_collider_pose(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t collider)
{
    const uint32_t row = crm_body_row(bodies, colliders->body[collider]);
    const carom_pos from_centre =
        pos_add(pos_add((carom_pos){0}, colliders->source[collider].position), vec3_scale(bodies->centre[row], -1));
    const carom_pos arm = crm_rotate_exactly(bodies->rotation[row], from_centre),
                    centre_of_mass = bodies->position[row].at;
    return (crm_exact_pose){{centre_of_mass.x + arm.x, centre_of_mass.y + arm.y, centre_of_mass.z + arm.z},
                            colliders->placement[collider].rotation,
                            bodies->rotation[row]};
}

void crm_place_shape(crm_placement *placement, const crm_collider_source *source, carom_vec3 centre_of_mass)
{
    const carom_shape *const shape = source->shape;
    const carom_vec3 offset =
        vec3_sub(point_in_body(source->position, placement->rotation, shape->centre), centre_of_mass);
    /* A symmetric hull's is rounding noise, whose square would be denormal. */
    const bool is_centred = vec3_is_zero(offset) || vec3_length(offset) < CRM_NEGLIGIBLE * shape->inner_radius;
    placement->geometry = shape->geometry;
    placement->offset = vec3_splat(0);
    /* The smaller of two bounds: the furthest corner of the core's bounding box, and its bounding sphere. */
    carom_vec3 corner = shape->geometry.core;
    float radius = shape->core_radius;
    if (!is_centred) {
        placement->offset = offset;
        corner = vec3_add(vec3_abs(quat_rotate(quat_inverse(placement->rotation), offset)), corner);
        radius += vec3_length(offset);
    }
    placement->max_extent = shape->core_radius > 0 ? min_float(vec3_length(corner), radius) : vec3_length(corner);
}
