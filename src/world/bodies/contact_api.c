/* Lists a body's contacts. No per-body list is kept, as that would slow every step. Instead the BVHs give the body's
 * neighbours, and each pair is looked up in the hash table or, if it sleeps, in its body's list of sleeping pairs. */
#include "broadphase/node.h"
#include "core/float_mode.h"
#include "core/sized.h"
#include "core/tuning.h"
#include "world/world.h"

CRM_ASSERT_ENDS_WITH(carom_body_contact, other_triangle);

typedef struct listing {
    const carom_world *world;
    char *contacts;
    size_t contact_size, capacity, count;
    uint32_t own;  /* the collider whose neighbours are being visited */
    uint32_t a, b; /* it and one neighbour, in a pair's order */
} listing;

static uint32_t row_of(const carom_world *world, uint32_t collider)
{
    return crm_body_row(&world->bodies, world->colliders.body[collider]);
}

/* Relative to the contact's centre. If no point has an impulse at the step's end, this is the deepest point. */
static carom_vec3 centre_of_pressure(const crm_contact *contact, uint32_t pair_flags)
{
    if (!(pair_flags & CRM_PAIR_HAS_PATCH)) return vec3_splat(0);
    carom_vec3 moment = vec3_splat(0);
    const float load = crm_contact_load(contact, true);
    size_t deepest = 0;
    for (size_t i = 0; i < CAROM_MAX_MANIFOLD_POINTS; i++) {
        if (contact->points[i].gap >= CRM_ABSENT_GAP / 2) continue;
        moment = vec3_add(moment, vec3_scale(crm_contact_offset(contact, i), contact->points[i].impulse));
        if (contact->points[i].gap < contact->points[deepest].gap) deepest = i;
    }
    return load > 0 ? vec3_scale(moment, 1 / load) : crm_contact_offset(contact, deepest);
}

static void append_contact(listing *run, const crm_pair_record *pair)
{
    if (!pair->contact || pair->impulse <= 0 || run->count++ >= run->capacity) return;
    const carom_world *const world = run->world;
    CRM_ASSERT(pair->contact < world->pool.contacts.count);
    const crm_contact *const contact = &world->pool.contacts.items[pair->contact];
    /* Use a dynamic body's arm: a static body's may be long, and so imprecise. */
    const bool from_a = pair->flags & CRM_PAIR_A_DYNAMIC, own_is_a = run->own == run->a;
    const carom_vec3 arm = vec3_add(from_a ? contact->arm_a : contact->arm_b, centre_of_pressure(contact, pair->flags));
    const uint32_t other = own_is_a ? run->b : run->a;
    const carom_body_contact found = {
        .own = crm_party_of(&world->bodies, &world->colliders, run->own),
        .other = crm_party_of(&world->bodies, &world->colliders, other),
        .point = pos_add(world->bodies.position[row_of(world, from_a ? run->a : run->b)].at, arm),
        .normal = vec3_scale(contact->normal, own_is_a ? -1 : 1),
        .impulse = pair->impulse,
        .own_triangle =
            crm_user_triangle(&world->colliders, run->own, own_is_a ? pair->triangles.a : pair->triangles.b),
        .other_triangle = crm_user_triangle(&world->colliders, other, own_is_a ? pair->triangles.b : pair->triangles.a),
    };
    crm_result_write(run->contacts + (run->count - 1) * run->contact_size, run->contact_size, &found, sizeof found);
}

static void list_awake(listing *run, uint32_t pair)
{
    const crm_pairs *const pairs = &run->world->broad.pairs;
    if (pair == CRM_NO_PAIR || !pairs->contact[pair]) return;
    append_contact(run, &(crm_pair_record){.triangles = pairs->triangles[pair],
                                           .flags = pairs->flags[pair],
                                           .impulse = pairs->impulse[pair],
                                           .contact = pairs->contact[pair]});
}

static void list_sleeping(listing *run)
{
    const carom_world *const world = run->world;
    const uint32_t owner = world->colliders.flags[run->a] & CRM_COLLIDER_ASLEEP ? run->a : run->b;
    CRM_ASSERT(world->bodies.flags[row_of(world, owner)] & CRM_BODY_ASLEEP);
    for (uint32_t index = world->bodies.sleep_link[row_of(world, owner)].first_pair; index;) {
        const crm_sleeping_pair *const sleeping = &world->sleep.pairs.items[index];
        if (sleeping->record.a == run->a && sleeping->record.b == run->b) append_contact(run, &sleeping->record);
        index = sleeping->next_of_body;
    }
}

static bool list_triangles_of_both(void *context, uint32_t triangle_a, const uint32_t *triangles_b, uint32_t count)
{
    listing *const run = context;
    for (uint32_t i = 0; i < count; i++)
        list_awake(run, crm_pairs_find_triangles(&run->world->broad.pairs, run->a, run->b,
                                                 (crm_triangle_ids){.a = triangle_a, .b = triangles_b[i]}));
    return true;
}

static bool list_triangles_of_b(void *context, const uint32_t *triangles, uint32_t count)
{
    return list_triangles_of_both(context, 0, triangles, count);
}

static bool list_triangles_of_a(void *context, const uint32_t *triangles, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) list_triangles_of_both(context, triangles[i], (const uint32_t[]){0}, 1);
    return true;
}

static carom_quat rotation_of(const carom_world *world, uint32_t collider)
{
    return quat_mul(world->bodies.rotation[row_of(world, collider)], world->colliders.placement[collider].rotation);
}

/* A bound on how far rotation moved any point of the collider in the last step. */
static float rotation_bound(const carom_world *world, uint32_t collider)
{
    return min_float(vec3_length(world->bodies.displacement[row_of(world, collider)].angular), 2) *
           world->colliders.placement[collider].max_extent;
}

/* The volume that a collider swept in the last step, in a mesh's frame. */
static crm_mesh_sweep last_sweep(const listing *run, uint32_t collider, uint32_t mesh)
{
    const carom_world *const world = run->world;
    const crm_bodies *const bodies = &world->bodies;
    const crm_colliders *const colliders = &world->colliders;
    const carom_vec3 offset = pos_sub(crm_collider_world_point(bodies, colliders, collider, vec3_splat(0)),
                                      crm_collider_world_point(bodies, colliders, mesh, vec3_splat(0)));
    const carom_vec3 displacement = vec3_sub(bodies->displacement[row_of(world, collider)].linear,
                                             bodies->displacement[row_of(world, mesh)].linear);
    const carom_vec3 half_displacement = vec3_scale(displacement, 0.5f);
    const carom_quat to_mesh = quat_inverse(rotation_of(world, mesh));
    /* A speculative contact can apply an impulse before the shapes touch. */
    const float margin = crm_pair_size(colliders, run->a, run->b) * CRM_CCD_DISTANCE + vec3_length(half_displacement);
    return (crm_mesh_sweep){quat_mul(to_mesh, rotation_of(world, collider)),
                            quat_rotate(to_mesh, vec3_sub(offset, half_displacement)),
                            quat_rotate(to_mesh, half_displacement),
                            margin + rotation_bound(world, collider) + rotation_bound(world, mesh)};
}

static void list_triangles(listing *run)
{
    const crm_mesh_kernels *const kernels = crm_mesh_kernels_for(run->world->backend);
    const crm_collider_source *const sources = run->world->colliders.source;
    const carom_shape *const a = sources[run->a].shape, *const b = sources[run->b].shape;
    if (b->kind == CRM_PLANE) {
        const crm_mesh_sweep plane = last_sweep(run, run->b, run->a);
        const crm_obb below = crm_obb_below_plane(a->mesh, &plane);
        kernels->search(a->mesh, &below, NULL, list_triangles_of_a, run);
        return;
    }
    const crm_mesh_sweep sweep = last_sweep(run, run->a, run->b);
    if (a->kind == CRM_TRIANGLE) {
        crm_mesh_query_pairs(kernels, a->mesh, b->mesh, &sweep, list_triangles_of_both, run);
        return;
    }
    const crm_obb obb = crm_obb_of_shape(a), region = crm_obb_swept(&obb, &sweep);
    kernels->search(b->mesh, &region, NULL, list_triangles_of_b, run);
}

static void list_with(listing *run, uint32_t other)
{
    const crm_colliders *const colliders = &run->world->colliders;
    const uint32_t either = colliders->flags[run->own] | colliders->flags[other];
    if (colliders->body[other] == colliders->body[run->own] || !(either & CRM_COLLIDER_DYNAMIC) ||
        either & (CRM_COLLIDER_SENSOR | CRM_COLLIDER_CHANGED | CRM_COLLIDER_REPLACED))
        return;
    run->a = crm_comes_first(colliders, run->own, other) ? run->own : other;
    run->b = run->own ^ other ^ run->a;
    if (either & CRM_COLLIDER_ASLEEP)
        list_sleeping(run);
    else if (crm_collider_kind(colliders, run->a) == CRM_TRIANGLE ||
             crm_collider_kind(colliders, run->b) == CRM_TRIANGLE)
        list_triangles(run);
    else
        list_awake(run, crm_pairs_find(&run->world->broad.pairs, run->a, run->b));
}

/* The broad phase's own query writes to the world's scratch memory, which a const call must not do. */
static void list_in_tree(listing *run, const crm_tree *tree)
{
    uint32_t stack[CRM_TREE_WIDTH * CRM_TREE_MAX_HEIGHT], depth = 0;
    if (tree->item_count) stack[depth++] = tree->root;
    while (depth > 0) {
        const crm_node *const node = &tree->nodes.items[stack[--depth]];
        for (uint32_t child = 0; child < node->count; child++) {
            const crm_aabb aabb = child_aabb(node, child);
            if (!crm_aabbs_overlap(&aabb, &run->world->colliders.aabb[run->own])) continue;
            if (node->height == 0) {
                list_with(run, node->child[child]);
            } else {
                CRM_ASSERT(depth < sizeof stack / sizeof *stack);
                stack[depth++] = node->child[child];
            }
        }
    }
}

carom_status carom_body_get_contacts_sized(const carom_world *world, carom_body_id body, carom_body_contact *contacts,
                                           size_t contact_size, size_t capacity, size_t *count)
{
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_body_get_contacts";
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_between_steps(&call, world) &&
          crm_check_room(&call, "contacts", contacts, capacity, count) &&
          CRM_CHECK_SIZE(&call, contact_size, carom_body_contact)))
        return call.status;

    const crm_float_mode host_mode = crm_float_mode_enter();
    listing run = {world, (char *)contacts, contact_size, .capacity = capacity};
    const uint32_t flags = world->bodies.flags[row];
    for (run.own = flags & CRM_BODY_DISABLED ? 0 : world->bodies.first_collider[row]; run.own;
         run.own = world->colliders.siblings[run.own].next) {
        if (flags & CRM_BODY_DYNAMIC) list_in_tree(&run, &world->broad.static_tree);
        list_in_tree(&run, &world->broad.moving_tree);
        list_in_tree(&run, &world->broad.sleeping_tree);
    }
    crm_float_mode_restore(host_mode);
    *count = run.count;
    return CAROM_OK;
}
