/* A collider's path through the rest of the step, as the other collider of its pair sees it. One pair per lane. */
#ifndef CAROM_BROADPHASE_MID_PHASE_PATHS_H
#define CAROM_BROADPHASE_MID_PHASE_PATHS_H

#include "body/wide_collider.h"
#include "broadphase/mid_phase/kernels.h"

typedef struct wide_path {
    wide_vec3 core;
    wide core_radius;
    /* In the other's frame: the pose that the path is measured from, and a box that holds all of it, about the centre.
     */
    wide_quat rotation;
    wide_vec3 centre;
    wide_axes axes;
    wide_vec3 low, high;
    /* In the shape's own axes: its displacement and its turn at each end of the path. */
    wide_vec3 shift[2], turn[2];
    wide_vec3 middle, own_low, own_high; /* half way between the ends; and a box that holds all of the path */
    wide bend;                           /* how far the core can be from where a first-order turn puts it */
    wide arc;                            /* how far turning moves the core in all */
    wide margin;                         /* around the core, with the shape's radius */
} wide_path;

void WIDE_NAME(crm_find_paths)(const crm_cull_job *job, const wide_index *pairs, wide_path *path);

uint32_t WIDE_NAME(crm_find_due)(const crm_cull_job *job, uint32_t first, uint32_t end, uint32_t *due);

#endif
