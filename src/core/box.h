/* Axis-aligned boxes. */
#ifndef CAROM_CORE_BOX_H
#define CAROM_CORE_BOX_H

#include "core/math.h"

/* Two quads, so that it loads into lanes. */
typedef struct crm_box {
    float low[4], high[4];
} crm_box;

/* Overlaps nothing, and adds nothing to a union. */
#define CRM_EMPTY_BOX ((crm_box){{INFINITY, INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, -INFINITY, 0}})

static inline bool crm_boxes_overlap(const crm_box *a, const crm_box *b)
{
    bool overlap = true;
    for (size_t axis = 0; axis < 3; axis++)
        overlap &= (a->low[axis] <= b->high[axis]) & (b->low[axis] <= a->high[axis]);
    return overlap;
}

static inline crm_box crm_box_union(crm_box a, crm_box b)
{
    for (size_t axis = 0; axis < 3; axis++) {
        a.low[axis] = min_float(a.low[axis], b.low[axis]);
        a.high[axis] = max_float(a.high[axis], b.high[axis]);
    }
    return a;
}

/* Half its surface area. */
static inline float crm_box_area(crm_box box)
{
    const float x = box.high[0] - box.low[0], y = box.high[1] - box.low[1], z = box.high[2] - box.low[2];
    return x * y + y * z + z * x;
}

/* A tie goes to the earlier axis. */
static inline size_t crm_box_longest_axis(crm_box box)
{
    const float x = box.high[0] - box.low[0], y = box.high[1] - box.low[1], z = box.high[2] - box.low[2];
    if (x >= y && x >= z) return 0;
    return y >= z ? 1 : 2;
}

#endif
