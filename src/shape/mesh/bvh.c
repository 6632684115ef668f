/* Builds a mesh's BVH from the top down, with the binned surface area heuristic (SAH) of Wald, "On fast Construction
 * of SAH-based Bounding Volume Hierarchies", 2007. A range of items is split where it minimises
 *     area(left) groups(left) + area(right) groups(right)
 *
 * A group is as many items as fit under one of the lowest nodes, and below that in one leaf. Counting in groups keeps
 * those nodes and leaves mostly full, and they are most of the memory. */
#include "shape/mesh/bvh.h"

#include "core/assert.h"

#include <string.h>

enum {
    BINS = 16,
    SAMPLES = 256, /* a large range is binned from a strided sample of about this many items */
    /* From this depth on, only median splits are used, so no input can exceed CRM_MESH_MAX_DEPTH. */
    BALANCED_DEPTH = 16
};

typedef struct builder {
    const carom_allocator *allocator;
    crm_bvh_item *items;
    uint32_t leaf_size;
    CRM_ARRAY(crm_mesh_node) nodes;
} builder;

typedef struct range {
    uint32_t first, count;
} range;

static crm_aabb item_aabb(const crm_bvh_item *item)
{
    return (crm_aabb){{item->low[0], item->low[1], item->low[2], 0}, {item->high[0], item->high[1], item->high[2], 0}};
}

/* Twice the centre of its AABB, which sorts the same way. */
static float centroid(const crm_bvh_item *item, size_t axis) { return item->low[axis] + item->high[axis]; }

static uint32_t sample_stride(uint32_t count) { return count / SAMPLES | 1; }

static crm_aabb centroid_bounds(const crm_bvh_item *items, uint32_t count)
{
    crm_aabb bounds = CRM_EMPTY_AABB;
    for (uint32_t i = 0; i < count; i += sample_stride(count)) {
        const float x = centroid(&items[i], 0), y = centroid(&items[i], 1), z = centroid(&items[i], 2);
        bounds = crm_aabb_union(bounds, (crm_aabb){{x, y, z, 0}, {x, y, z, 0}});
    }
    return bounds;
}

static void swap(crm_bvh_item *a, crm_bvh_item *b)
{
    const crm_bvh_item temporary = *a;
    *a = *b;
    *b = temporary;
}

/* Moves the items with low + sign * high below the limit to the front, and returns their count. */
static uint32_t partition(crm_bvh_item *items, uint32_t count, size_t axis, float sign, float limit)
{
    crm_bvh_item *low = items, *high = items + count;
    for (;;) {
        while (low < high && low->low[axis] + sign * low->high[axis] < limit) low++;
        while (low < high && high[-1].low[axis] + sign * high[-1].high[axis] >= limit) high--;
        if (low == high) return (uint32_t)(low - items);
        swap(low++, --high);
    }
}

/* An item that spans most of a range, such as a room's floor among its details, would keep one side of any plane nearly
 * as large as the whole. Moves such items to the front, and returns their count, or 0 if they all are. */
static uint32_t split_off_long(crm_bvh_item *items, uint32_t count, size_t axis)
{
    float low = INFINITY, high = -INFINITY, longest = 0, shortest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        low = min_float(low, items[i].low[axis]);
        high = max_float(high, items[i].high[axis]);
        longest = max_float(longest, items[i].high[axis] - items[i].low[axis]);
        shortest = min_float(shortest, items[i].high[axis] - items[i].low[axis]);
    }
    const float half = (high - low) / 2;
    return longest > half && shortest <= half ? partition(items, count, axis, -1, -half) : 0;
}

static uint32_t groups_of(uint32_t count, uint32_t group_size) { return (count + group_size - 1) / group_size; }

/* Splits between the two middle groups, by quickselect (Hoare). It gives up after too many rounds, since any order
 * makes a valid BVH. */
static uint32_t split_at_median(crm_bvh_item *items, uint32_t count, size_t axis, uint32_t group_size)
{
    enum { MAX_ROUNDS = 64 };
    const uint32_t half = groups_of(count, group_size) / 2 * group_size;
    int64_t first = 0, last = (int64_t)count - 1;
    for (uint32_t round = 0; first < last && round < MAX_ROUNDS; round++) {
        const float pivot = centroid(&items[half], axis);
        int64_t low = first, high = last;
        while (low <= high) {
            while (centroid(&items[low], axis) < pivot) low++;
            while (centroid(&items[high], axis) > pivot) high--;
            if (low <= high) swap(&items[low++], &items[high--]);
        }
        if (high < half) first = low;
        if (low > half) last = high;
    }
    return half;
}

typedef struct split_plane {
    size_t axis;
    float centroid, cost;
} split_plane;

/* Replaces `best` with a boundary between this axis's bins, if one has a lower SAH cost. */
static void try_axis(const crm_bvh_item *items, uint32_t count, size_t axis, const crm_aabb *centroids,
                     uint32_t group_size, split_plane *best)
{
    const float low = centroids->low[axis], width = centroids->high[axis] - low;
    const uint32_t stride = sample_stride(count);
    const float bins_per_length = (float)BINS / width;
    crm_aabb aabbs[BINS];
    uint32_t counts[BINS] = {0};
    for (size_t bin = 0; bin < BINS; bin++) aabbs[bin] = CRM_EMPTY_AABB;
    for (uint32_t i = 0; i < count; i += stride) {
        const uint32_t bin = min_u32((uint32_t)((centroid(&items[i], axis) - low) * bins_per_length), BINS - 1);
        aabbs[bin] = crm_aabb_union(aabbs[bin], item_aabb(&items[i]));
        counts[bin] += stride;
    }
    /* A small range leaves many bins empty. */
    uint32_t used[BINS], used_count = 0;
    for (uint32_t bin = 0; bin < BINS; bin++) {
        used[used_count] = bin;
        used_count += counts[bin] > 0;
    }
    float cost_above[BINS];
    crm_aabb side = CRM_EMPTY_AABB;
    for (uint32_t i = used_count, above = 0; i-- > 1;) {
        side = crm_aabb_union(side, aabbs[used[i]]);
        above += counts[used[i]];
        cost_above[i] = crm_aabb_half_area(side) * (float)groups_of(above, group_size);
    }
    side = CRM_EMPTY_AABB;
    for (uint32_t i = 1, below = 0; i < used_count; i++) {
        side = crm_aabb_union(side, aabbs[used[i - 1]]);
        below += counts[used[i - 1]];
        const float cost = crm_aabb_half_area(side) * (float)groups_of(below, group_size) + cost_above[i];
        if (cost < best->cost) *best = (split_plane){axis, low + width * (float)used[i] / (float)BINS, cost};
    }
}

/* Reorders the items, and returns how many go to the lower side: at least one, and not all. */
static uint32_t split(crm_bvh_item *items, uint32_t count, uint32_t group_size, bool at_median)
{
    const crm_aabb centroids = centroid_bounds(items, count);
    const size_t longest = crm_aabb_longest_axis(centroids);
    uint32_t below = at_median ? count : split_off_long(items, count, longest);
    if (below == 0) {
        split_plane best = {0, -INFINITY, INFINITY};
        /* An axis along which the items spread much less seldom wins, so its time is saved. */
        const float min_width = max_float((centroids.high[longest] - centroids.low[longest]) / 2, CAROM_MIN_LENGTH);
        for (size_t axis = 0; axis < 3; axis++)
            if (centroids.high[axis] - centroids.low[axis] >= min_width)
                try_axis(items, count, axis, &centroids, group_size, &best);
        below = partition(items, count, best.axis, 1, best.centroid);
    }
    return below > 0 && below < count ? below : split_at_median(items, count, longest, group_size);
}

/* Divides a range among a node's children by repeatedly splitting the largest piece. Returns the number of pieces. */
static uint32_t split_into_children(const builder *build, range whole, uint32_t depth, range pieces[CRM_MESH_WIDTH])
{
    const uint32_t under_one_node = build->leaf_size * CRM_MESH_WIDTH;
    const uint32_t group_size = whole.count > under_one_node ? under_one_node : build->leaf_size;
    /* So few items have a child each, however they are split. */
    const bool at_median = depth >= BALANCED_DEPTH || whole.count <= CRM_MESH_WIDTH;
    uint32_t count = 1;
    for (pieces[0] = whole; count < CRM_MESH_WIDTH; count++) {
        range *largest = pieces;
        for (uint32_t i = 1; i < count; i++)
            if (pieces[i].count > largest->count) largest = &pieces[i];
        if (largest->count <= group_size) break;
        const uint32_t below = split(build->items + largest->first, largest->count, group_size, at_median);
        CRM_ASSERT(below > 0 && below < largest->count);
        pieces[count] = (range){largest->first + below, largest->count - below};
        largest->count = below;
    }
    return count;
}

/* Rounds outwards, checking each bound with the same expression that queries use. */
void crm_mesh_node_quantise(crm_mesh_node *node, size_t axis, const crm_aabb *whole, const crm_aabb *aabbs,
                            uint32_t count)
{
    const float origin = whole->low[axis], end = whole->high[axis];
    float step = max_float((end - origin) / UINT8_MAX, 1e-20f);
    while (origin + UINT8_MAX * step < end) step *= 1.001f;
    node->origin[axis] = origin;
    node->step[axis] = step;
    for (uint32_t child = 0; child < count; child++) {
        uint32_t low = min_u32((uint32_t)((aabbs[child].low[axis] - origin) / step), UINT8_MAX);
        uint32_t high = min_u32((uint32_t)((aabbs[child].high[axis] - origin) / step), UINT8_MAX);
        while (origin + (float)low * step > aabbs[child].low[axis]) low--;
        while (origin + (float)high * step < aabbs[child].high[axis]) high++;
        CRM_ASSERT(low <= UINT8_MAX && high <= UINT8_MAX);
        node->low[axis][child] = (uint8_t)low;
        node->high[axis][child] = (uint8_t)high;
    }
}

static uint32_t make_leaf(const builder *build, range leaf, crm_aabb *aabb)
{
    CRM_ASSERT(leaf.count >= 1 && leaf.count <= CRM_MESH_WIDTH);
    *aabb = CRM_EMPTY_AABB;
    for (uint32_t i = 0; i < leaf.count; i++) *aabb = crm_aabb_union(*aabb, item_aabb(&build->items[leaf.first + i]));
    return CRM_MESH_LEAF | (leaf.first * CRM_MESH_WIDTH + leaf.count - 1);
}

/* Appends a node and its subtree. NOLINTNEXTLINE(misc-no-recursion): no deeper than CRM_MESH_MAX_DEPTH. */
static bool make_node(builder *build, range whole, uint32_t depth, crm_aabb *aabb)
{
    CRM_ASSERT(depth < CRM_MESH_MAX_DEPTH);
    const uint32_t index = build->nodes.count;
    crm_mesh_node node = {0};
    if (!CRM_PUSH(build->allocator, &build->nodes, node)) return false;

    range pieces[CRM_MESH_WIDTH];
    crm_aabb aabbs[CRM_MESH_WIDTH];
    const uint32_t count = split_into_children(build, whole, depth, pieces);
    *aabb = CRM_EMPTY_AABB;
    for (uint32_t child = 0; child < count; child++) {
        const bool is_leaf = pieces[child].count <= build->leaf_size;
        node.child[child] = is_leaf ? make_leaf(build, pieces[child], &aabbs[child]) : build->nodes.count;
        if (!is_leaf && !make_node(build, pieces[child], depth + 1, &aabbs[child])) return false;
        *aabb = crm_aabb_union(*aabb, aabbs[child]);
    }
    for (size_t axis = 0; axis < 3; axis++) crm_mesh_node_quantise(&node, axis, aabb, aabbs, count);
    build->nodes.items[index] = node;
    return true;
}

bool crm_mesh_bvh_build(const carom_allocator *allocator, crm_bvh_item *items, uint32_t count, uint32_t leaf_size,
                        crm_mesh_bvh *bvh)
{
    CRM_ASSERT(count > 0 && count <= CRM_MESH_LEAF / CRM_MESH_WIDTH);
    CRM_ASSERT(leaf_size >= 1 && leaf_size <= CRM_MESH_WIDTH);
    builder build = {.allocator = allocator, .items = items, .leaf_size = leaf_size};
    const bool built = make_node(&build, (range){0, count}, 0, &bvh->bounds);
    const size_t bytes = build.nodes.count * sizeof *bvh->nodes;
    bvh->nodes = built ? crm_allocate(allocator, bytes) : NULL;
    bvh->node_count = build.nodes.count;
    if (bvh->nodes) memcpy(bvh->nodes, build.nodes.items, bytes);
    CRM_FREE(allocator, &build.nodes);
    return bvh->nodes != NULL;
}
