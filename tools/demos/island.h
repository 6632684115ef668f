/* The level of the driving demo. A road runs along z from the origin, over hills and a rope bridge, to a ramp on the
 * shore of a lake. All water is at y = 0. */
#ifndef CAROM_DEMOS_ISLAND_H
#define CAROM_DEMOS_ISLAND_H

#include "props.h"

#define ROAD_HEIGHT 3.0f   /* at the start and at the bridge, m */
#define BRIDGE_START 34.0f /* z, as are the next two */
#define BRIDGE_END 50.0f
#define RAMP_END 76.0f

enum { PLANKS = 16, ROPES = 2 * (PLANKS + 1), ISLAND_DOLLS = 5 };

typedef struct island {
    carom_body_id planks[PLANKS], ramp, heads[ISLAND_DOLLS];
} island;

island add_island(void);
/* The bridge's hand ropes, which are only drawn. */
stroke island_rope(const island *level, int index);

#endif
