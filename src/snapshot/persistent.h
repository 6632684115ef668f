/* The persistent state: the world's settings, bodies, colliders and joints, in columns that every version can read. */
#ifndef CAROM_SNAPSHOT_PERSISTENT_H
#define CAROM_SNAPSHOT_PERSISTENT_H

#include "snapshot/container.h"
#include "world/state.h"

#define CRM_SHAPE_TAG "collider.shape"

void crm_save_persistent(crm_writer *writer, const carom_world *world);

/* Gives the world as many rows and ids as the snapshot has, with nothing in them yet. */
bool crm_size_for_persistent(const crm_reader *reader, carom_world *world);
/* Fills them, except for the shapes. It leaves alone the bytes of a cell that are not persistent. */
bool crm_load_persistent(crm_reader *reader, carom_world *world);

/* The columns that the persistent state holds in full, and that the caches therefore leave out. */
crm_column_set crm_wholly_persistent_columns(void);

#endif
