/* Validates the AABBs in the BVHs, and the pairs against their hash table and their colliders. */
#include "validate/checks.h"

/* Whether a child's AABB in a node contains all the AABBs in that child. */
static bool contains_children(const crm_node *parent, uint32_t index, const crm_node *node)
{
    for (size_t axis = 0; axis < 3; axis++) {
        const float low = parent->low[axis][index], high = parent->high[axis][index];
        for (uint32_t child = 0; child < node->count; child++)
            if (!(low <= node->low[axis][child] && node->high[axis][child] <= high)) return false;
    }
    return true;
}

/* False for an AABB that is inverted or has a NaN, too. */
static bool holds_aabb(const crm_node *leaf, uint32_t child, const crm_aabb *aabb)
{
    for (size_t axis = 0; axis < 3; axis++) {
        const float low = aabb->low[axis], high = aabb->high[axis];
        if (!(leaf->low[axis][child] == low && leaf->high[axis][child] == high && low <= high)) return false;
    }
    return true;
}

/* A free node has no children, so the nodes can be visited in memory order. */
static bool validate_tree(const crm_validator *validator, const char *name, const crm_tree *tree)
{
    crm_fault *const fault = validator->fault;
    if (tree->first_stale) return crm_fault_set(fault, "the %s BVH has not been refitted", name);
    for (uint32_t index = 0; index < tree->nodes.count; index++) {
        const crm_node *const node = &tree->nodes.items[index];
        for (uint32_t child = 0; child < node->count; child++) {
            const uint32_t item = node->child[child];
            if (node->height > 0 && !contains_children(node, child, &tree->nodes.items[item]))
                return crm_fault_set(fault, "the %s BVH's node %u sticks out of its parent's AABB", name, item);
            if (node->height == 0 && !holds_aabb(node, child, &validator->world->colliders.aabb[item]))
                return crm_fault_set(fault, "the %s BVH has a wrong AABB for collider %u", name, item);
        }
    }
    return true;
}

bool crm_validate_trees(crm_validator *validator)
{
    const crm_broad_phase *const broad = &validator->world->broad;
    return validate_tree(validator, "moving", &broad->moving_tree) &&
           validate_tree(validator, "sleeping", &broad->sleeping_tree) &&
           validate_tree(validator, "static", &broad->static_tree);
}

/* Says how a pair disagrees with its colliders, or returns NULL. */
static const char *fault_in_pair(const crm_colliders *colliders, uint32_t a, uint32_t b, uint32_t flags)
{
    const uint32_t flags_a = colliders->flags[a], flags_b = colliders->flags[b], either = flags_a | flags_b;
    if (either & CRM_COLLIDER_REPLACED) return NULL; /* the next step drops it */
    if (either & CRM_COLLIDER_DISABLED) return "has a disabled or destroyed collider";
    if (colliders->body[a] == colliders->body[b]) return "has both colliders on one body";
    const crm_shape_kind kind_a = crm_collider_kind(colliders, a), kind_b = crm_collider_kind(colliders, b);
    if (kind_a > kind_b) return "has its shape kinds out of order";

    const bool has_mesh = kind_a == CRM_TRIANGLE || kind_b == CRM_TRIANGLE;
    if (flags & CRM_PAIR_WHOLE_MESH)
        return has_mesh && !(flags & ~(CRM_PAIR_WHOLE_MESH | CRM_PAIR_KINDS | CRM_PAIR_SLEEPER))
                   ? NULL
                   : "is no pair with a whole mesh";

    const uint32_t dynamic = (flags_a & CRM_COLLIDER_DYNAMIC ? CRM_PAIR_A_DYNAMIC : 0u) |
                             (flags_b & CRM_COLLIDER_DYNAMIC ? CRM_PAIR_B_DYNAMIC : 0u);
    const uint32_t expected =
        (either & CRM_COLLIDER_SENSOR ? CRM_PAIR_SENSOR : dynamic | (either & CRM_COLLIDER_OPTIONS)) |
        (has_mesh ? CRM_PAIR_TRIANGLES : 0u);
    const uint32_t mask = CRM_PAIR_A_DYNAMIC | CRM_PAIR_B_DYNAMIC | CRM_COLLIDER_OPTIONS | CRM_PAIR_TRIANGLES;
    return (flags & mask) == expected ? NULL : "has flags that disagree with its colliders";
}

static uint32_t find_row(const crm_pairs *pairs, uint32_t a, uint32_t b, crm_triangle_ids ids, uint32_t flags)
{
    return flags & CRM_PAIR_TRIANGLES ? crm_pairs_find_triangles(pairs, a, b, ids) : crm_pairs_find(pairs, a, b);
}

/* Whether the table holds two meshes' triangles the other way round. */
static bool has_reverse(const carom_world *world, uint32_t a, uint32_t b, crm_triangle_ids ids)
{
    return crm_pairs_find_triangles(&world->broad.pairs, b, a, (crm_triangle_ids){.a = ids.b, .b = ids.a}) !=
           CRM_NO_PAIR;
}

static const char *fault_in_awake_pair(const carom_world *world, uint32_t pair)
{
    const crm_pairs *const pairs = &world->broad.pairs;
    const uint32_t a = pairs->a[pair], b = pairs->b[pair], flags = pairs->flags[pair];
    const uint32_t found = find_row(pairs, a, b, pairs->triangles[pair], flags);
    if (found == CRM_NO_PAIR) return "is not found by its hash";
    if (found != pair || has_reverse(world, a, b, pairs->triangles[pair])) return "is in the table twice";

    /* Without the flag, the pair would not wake its sleeping body. */
    const uint32_t either = world->colliders.flags[a] | world->colliders.flags[b];
    if (either & CRM_COLLIDER_ASLEEP && !(either & CRM_COLLIDER_REPLACED) &&
        !(flags & (CRM_PAIR_SLEEPER | CRM_PAIR_SENSOR)))
        return "has a sleeping collider, but no CRM_PAIR_SLEEPER";
    return fault_in_pair(&world->colliders, a, b, flags);
}

static const char *fault_in_sleeping_pair(const carom_world *world, const crm_pair_record *pair)
{
    if (find_row(&world->broad.pairs, pair->a, pair->b, pair->triangles, pair->flags) != CRM_NO_PAIR ||
        has_reverse(world, pair->a, pair->b, pair->triangles))
        return "is also in the table of awake pairs";
    return fault_in_pair(&world->colliders, pair->a, pair->b, pair->flags);
}

bool crm_validate_pairs(crm_validator *validator)
{
    const carom_world *const world = validator->world;
    const crm_sleep *const sleep = &world->sleep;
    const crm_pairs *const pairs = &world->broad.pairs;
    for (uint32_t pair = 0; pair < pairs->rows.count; pair++) {
        const char *const problem = fault_in_awake_pair(world, pair);
        if (problem)
            return crm_fault_set(validator->fault, "the pair of colliders %u and %u %s", pairs->a[pair], pairs->b[pair],
                                 problem);
    }
    for (uint32_t island = 1; island < sleep->islands.count; island++) {
        for (uint32_t at = sleep->islands.items[island].first_pair; at; at = sleep->pairs.items[at].next) {
            const crm_pair_record *const pair = &sleep->pairs.items[at].record;
            const char *const problem = fault_in_sleeping_pair(world, pair);
            if (problem)
                return crm_fault_set(validator->fault, "the sleeping pair of colliders %u and %u %s", pair->a, pair->b,
                                     problem);
        }
    }
    return true;
}
