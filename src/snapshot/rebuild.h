#ifndef CAROM_SNAPSHOT_REBUILD_H
#define CAROM_SNAPSHOT_REBUILD_H

#include "world/world.h"

/* Makes the caches of a new world that holds only a checked lasting state, as if all of it had just been created.
 * `marks` says which joint settings are in use. False if memory ran out. */
bool crm_rebuild_caches(carom_world *world, const uint32_t *marks);

#endif
