/* Checks the arguments of queries. */
#include "world/queries/arguments.h"

#include "core/sized.h"

#include <stdio.h>

CRM_ASSERT_ENDS_WITH(carom_query_filter, only_collider);
CRM_ASSERT_ENDS_WITH(carom_ray, reserved);
CRM_ASSERT_ENDS_WITH(carom_ray_hit, also_reserved);
CRM_ASSERT_ENDS_WITH(carom_probe, rotation);

static const carom_query_filter default_filter = {.motions = CAROM_QUERY_ANY_MOTION, .mask = UINT64_MAX};
static const carom_probe default_probe = {.rotation.w = 1};

void carom_query_filter_init(carom_query_filter *def, size_t size)
{
    crm_def_write(def, size, &default_filter, sizeof default_filter);
}

void carom_probe_init(carom_probe *def, size_t size) { crm_def_write(def, size, &default_probe, sizeof default_probe); }

bool crm_read_filter(crm_call *call, const char *field, const carom_query_filter *given, carom_query_filter *filter)
{
    *filter = default_filter;
    if (!given) return true;
    if (!CRM_DEF_READ(call, field, given, filter, carom_query_filter)) return false;
    for (size_t i = 0; i < sizeof filter->reserved; i++)
        if (filter->reserved[i]) return crm_check_range(call, "filter.reserved", filter->reserved[i], 0, 0);
    return crm_check_range(call, "filter.motions", filter->motions, 0, CAROM_QUERY_ANY_MOTION);
}

static bool check_optional_id(crm_call *call, const char *field, const crm_ids *ids, uint64_t id)
{
    uint32_t slot;
    return !id || crm_ids_find(call, field, ids, id, &slot);
}

static const crm_tree *unless_empty(const crm_tree *tree) { return tree->item_count ? tree : NULL; }

/* A body with one collider needs no BVH. One with many may be a whole level, so its own BVH is searched. */
static void restrict_to_one(const carom_world *world, crm_query *query)
{
    const crm_colliders *const colliders = &world->colliders;
    uint32_t collider = (uint32_t)query->filter.only_collider.bits;
    const bool is_named = collider;
    if (!is_named)
        collider = world->bodies.first_collider[crm_body_row(&world->bodies, (uint32_t)query->filter.only_body.bits)];
    query->trees[0] = query->trees[1] = query->trees[2] = NULL;
    if (!collider || colliders->flags[collider] & CRM_COLLIDER_DISABLED) return;
    if (is_named || !colliders->siblings[collider].next)
        query->only_collider = collider;
    else
        query->trees[0] = crm_tree_of(&world->broad, collider);
}

bool crm_open_query(crm_call *call, const carom_world *world, const char *field, const carom_query_filter *given,
                    crm_query *query)
{
    const crm_broad_phase *const broad = &world->broad;
    query->bodies = &world->bodies;
    query->colliders = &world->colliders;
    query->trees[0] = unless_empty(&broad->moving_tree);
    query->trees[1] = unless_empty(&broad->sleeping_tree);
    query->trees[2] = unless_empty(&broad->static_tree);
    query->only_collider = 0;
    query->lookahead = query->margin = 0;
    const carom_query_filter *const filter = &query->filter;
    if (!(crm_read_filter(call, field, given, &query->filter) &&
          check_optional_id(call, "filter.ignore_body", &world->bodies.ids, filter->ignore_body.bits) &&
          check_optional_id(call, "filter.only_body", &world->bodies.ids, filter->only_body.bits) &&
          check_optional_id(call, "filter.only_collider", &world->colliders.ids, filter->only_collider.bits)))
        return false;
    if (filter->only_body.bits || filter->only_collider.bits) restrict_to_one(world, query);
    return true;
}

static bool check_size(crm_call *call, const char *field, size_t size, size_t library_size, bool is_valid)
{
    if (!is_valid)
        crm_fail(call, CAROM_INVALID_ARGUMENT, "%s is %zu, and this library's is %zu", field, size, library_size);
    return is_valid;
}

bool crm_check_hits(crm_call *call, const char *field, const crm_hit_list *hits)
{
    return (hits->capacity == 0 || crm_check_pointer(call, field, hits->items)) &&
           check_size(call, "hit_size", hits->hit_size, sizeof(carom_hit),
                      (hits->hit_size == CRM_MIN_HIT_SIZE || hits->hit_size >= sizeof(carom_hit)) &&
                          hits->hit_size % _Alignof(carom_hit) == 0);
}

static bool check_translation(crm_call *call, const char *field, carom_vec3 translation)
{
    return crm_check_vec3(call, field, translation, -CAROM_MAX_TRANSLATION, CAROM_MAX_TRANSLATION);
}

/* A fast conservative test: it passes nearly every valid ray, and no invalid one. */
static bool is_clearly_valid(const carom_ray *ray)
{
    const carom_vec3 extent = vec3_abs(ray->translation);
    return fabs(ray->origin.x) + fabs(ray->origin.y) + fabs(ray->origin.z) <= CAROM_MAX_COORDINATE &&
           extent.x + extent.y + extent.z <= CAROM_MAX_TRANSLATION && ray->reserved == 0;
}

static bool check_ray(crm_call *call, const carom_ray *ray, size_t index)
{
    char origin[48], translation[48], reserved[48];
    (void)snprintf(origin, sizeof origin, "rays[%zu].origin", index);
    (void)snprintf(translation, sizeof translation, "rays[%zu].translation", index);
    (void)snprintf(reserved, sizeof reserved, "rays[%zu].reserved", index);
    return crm_check_position(call, origin, ray->origin) && check_translation(call, translation, ray->translation) &&
           crm_check_range(call, reserved, ray->reserved, 0, 0);
}

bool crm_check_rays(crm_call *call, const carom_ray *rays, size_t ray_size, size_t count)
{
    if (!((count == 0 || crm_check_pointer(call, "rays", rays)) &&
          check_size(call, "ray_size", ray_size, sizeof *rays, ray_size == sizeof *rays)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!is_clearly_valid(&rays[i]) && !check_ray(call, &rays[i], i)) return false;
    return true;
}

bool crm_read_probe(crm_call *call, const carom_probe *given, crm_probe *probe)
{
    carom_probe own = default_probe;
    if (!(CRM_DEF_READ(call, "probe", given, &own, carom_probe) &&
          crm_check_range(call, "probe.reserved", own.reserved, 0, 0) &&
          crm_check_position(call, "probe.position", own.position) &&
          crm_check_rotation(call, "probe.rotation", own.rotation) &&
          check_translation(call, "translation", probe->translation) &&
          crm_check_range(call, "max_distance", probe->max_distance, 0, CAROM_MAX_TRANSLATION)))
        return false;
    probe->shape = own.shape ? own.shape : &crm_point_shape;
    probe->position = own.position;
    probe->rotation = quat_normalize(own.rotation);
    if (probe->shape->kind != CRM_TRIANGLE && probe->shape->kind != CRM_PLANE) return true;
    crm_fail(call, CAROM_UNSUPPORTED, "probe.shape is a mesh or a plane; use a hull or another convex shape");
    return false;
}
