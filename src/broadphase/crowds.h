/* Crowds: many dynamic bodies inside each other, as when a program creates them at one point. All their pairs would
 * cost the square of their number, and a few pairs each are enough to push them apart. So a collider in a crowd is
 * paired with only a sample of the others, until it is free. */
#ifndef CAROM_BROADPHASE_CROWDS_H
#define CAROM_BROADPHASE_CROWDS_H

#include "broadphase/broad_phase.h"

enum {
    CRM_CROWD_SAMPLE = 64, /* the least overlaps that are examined; with fewer per collider, a batch holds no crowd */
    CRM_CROWD_PARTNERS = 8,
};

/* A collider is in a crowd if its centre is in the AABBs of enough others to be its partners, and deep inside one of
 * them. If so, this fills in the nearest of a sample. */
bool crm_sample_crowd(const crm_broad_phase *broad, uint32_t collider, uint32_t partners[CRM_CROWD_PARTNERS]);

#endif
