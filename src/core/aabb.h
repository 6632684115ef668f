/* Axis-aligned bounding boxes (AABBs). */
#ifndef CAROM_CORE_AABB_H
#define CAROM_CORE_AABB_H

#include "core/math.h"

/* The min and max corners. Each is padded to a quad (four floats), so that it can be gathered into SIMD lanes. */
typedef struct crm_aabb {
    float low[4], high[4];
} crm_aabb;

/* Overlaps nothing, and adds nothing to a union. */
#define CRM_EMPTY_AABB ((crm_aabb){{INFINITY, INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, -INFINITY, 0}})

/* These have no loops, so that an AABB stays in registers. */
static inline bool crm_corner_is_at_most(const float a[4], const float b[4])
{
    return (a[0] <= b[0]) & (a[1] <= b[1]) & (a[2] <= b[2]);
}

static inline bool crm_aabbs_overlap(const crm_aabb *a, const crm_aabb *b)
{
    const bool starts_before = crm_corner_is_at_most(a->low, b->high),
               ends_after = crm_corner_is_at_most(b->low, a->high);
    return starts_before & ends_after;
}

static inline bool crm_aabb_contains(const crm_aabb *outer, const crm_aabb *inner)
{
    return crm_corner_is_at_most(outer->low, inner->low) && crm_corner_is_at_most(inner->high, outer->high);
}

static inline crm_aabb crm_aabb_union(crm_aabb a, crm_aabb b)
{
    return (crm_aabb){
        {min_float(a.low[0], b.low[0]), min_float(a.low[1], b.low[1]), min_float(a.low[2], b.low[2]), 0},
        {max_float(a.high[0], b.high[0]), max_float(a.high[1], b.high[1]), max_float(a.high[2], b.high[2]), 0}};
}

/* Half the surface area: the cost of a node in the surface area heuristic (SAH). */
static inline float crm_aabb_half_area(crm_aabb box)
{
    const float x = box.high[0] - box.low[0], y = box.high[1] - box.low[1], z = box.high[2] - box.low[2];
    return x * y + y * z + z * x;
}

/* A tie goes to the earlier axis. */
static inline size_t crm_aabb_longest_axis(crm_aabb box)
{
    const float x = box.high[0] - box.low[0], y = box.high[1] - box.low[1], z = box.high[2] - box.low[2];
    if (x >= y && x >= z) return 0;
    return y >= z ? 1 : 2;
}

#endif
