#include "broadphase/crowds.h"

#include "broadphase/find_pairs.h"
#include "broadphase/node.h"

#include <string.h>

/* Shapes whose centres are this close overlap by more than a load would press them. */
#define DEEP_INSIDE 1.8f /* inner radii */

static bool is_solid_convex(const crm_colliders *colliders, uint32_t collider)
{
    return (colliders->flags[collider] & (CRM_COLLIDER_DYNAMIC | CRM_COLLIDER_SENSOR)) == CRM_COLLIDER_DYNAMIC &&
           crm_collider_kind(colliders, collider) < CRM_TRIANGLE;
}

static carom_pos centre_of(const crm_broad_phase *broad, uint32_t collider)
{
    return crm_collider_world_point(broad->bodies, broad->colliders, collider,
                                    broad->colliders->source[collider].shape->centre);
}

/* The nearest others so far, nearest first. */
typedef struct sample {
    uint32_t partners[CRM_CROWD_PARTNERS];
    float distances[CRM_CROWD_PARTNERS]; /* between centres, in units of the smaller inner radius */
    uint32_t count;
} sample;

static void examine(const crm_broad_phase *broad, uint32_t collider, carom_pos centre, uint32_t other, sample *nearest)
{
    const crm_colliders *const colliders = broad->colliders;
    if (!(is_solid_convex(colliders, other) && crm_may_collide(broad, collider, other))) return;
    const float distance = vec3_length(pos_sub(centre_of(broad, other), centre)) /
                           min_float(colliders->inner_radius[collider], colliders->inner_radius[other]);
    uint32_t at = min_u32(nearest->count++, CRM_CROWD_PARTNERS);
    for (; at > 0 && distance < nearest->distances[at - 1]; at--) {
        if (at == CRM_CROWD_PARTNERS) continue;
        nearest->distances[at] = nearest->distances[at - 1];
        nearest->partners[at] = nearest->partners[at - 1];
    }
    if (at == CRM_CROWD_PARTNERS) return;
    nearest->distances[at] = distance;
    nearest->partners[at] = other;
}

static bool is_crowd(const sample *nearest)
{
    return nearest->count >= CRM_CROWD_PARTNERS && nearest->distances[0] < DEEP_INSIDE;
}

/* Each collider takes the children in an order of its own, or all would pick the same few partners. */
bool crm_sample_crowd(const crm_broad_phase *broad, uint32_t collider, uint32_t partners[CRM_CROWD_PARTNERS])
{
    if (!is_solid_convex(broad->colliders, collider)) return false;
    const crm_tree *const tree = &broad->moving_tree;
    const carom_pos centre = centre_of(broad, collider);
    const crm_aabb point = {{(float)centre.x, (float)centre.y, (float)centre.z},
                            {(float)centre.x, (float)centre.y, (float)centre.z}};
    uint32_t stack[CRM_TREE_WIDTH * CRM_TREE_MAX_HEIGHT], depth = 0, examined = 0;
    sample nearest = {0};
    stack[depth++] = tree->root;
    while (depth > 0 && !(examined >= CRM_CROWD_SAMPLE && is_crowd(&nearest))) {
        const uint32_t index = stack[--depth],
                       turn = (uint32_t)(crm_hash_word(crm_hash_word(0, collider), index) >> 32);
        const crm_node *const node = &tree->nodes.items[index];
        for (uint32_t i = 0; i < node->count; i++) {
            const uint32_t child = (turn % node->count + i) % node->count;
            const crm_aabb aabb = child_aabb(node, child);
            if (!crm_aabbs_overlap(&aabb, &point)) continue;
            if (node->height) {
                stack[depth++] = node->child[child];
                continue;
            }
            examined++;
            examine(broad, collider, centre, node->child[child], &nearest);
        }
    }
    memcpy(partners, nearest.partners, sizeof nearest.partners);
    return is_crowd(&nearest);
}
