/* Consistency checks on a world between steps. A restore runs them, since a valid checksum does not prove that a world
 * wrote the snapshot. The tests' validator (src/validate) runs them too.
 *
 * They change nothing, and bounds-check every index before following it. Each returns false at the first fault. */
#ifndef CAROM_SNAPSHOT_CHECK_H
#define CAROM_SNAPSHOT_CHECK_H

#include "world/world.h"

typedef struct crm_fault {
    char message[128];
} crm_fault;

/* Writes the message, and returns false. */
bool crm_fault_set(crm_fault *fault, const char *format, ...) CRM_PRINTF(2, 3);

/* Every value and index of the persistent state. `settings_in_use` has room for the joints' settings pool; it receives
 * 1 for each entry that a joint uses, and 0 for the others. */
bool crm_check_persistent(crm_fault *fault, const carom_world *world, uint32_t *settings_in_use);
/* Parts of crm_check_persistent. */
bool crm_check_vehicles(crm_fault *fault, const carom_world *world);
bool crm_check_joints(crm_fault *fault, const carom_world *world, uint32_t *settings_in_use);

/* The caches' indices, lists and BVHs, but not their floats. The persistent state must have passed its check. */
bool crm_check_caches(crm_fault *fault, const carom_world *world, const uint32_t *settings_in_use);
/* The last part of crm_check_caches: pairs, contacts and touches. */
bool crm_check_pairs(crm_fault *fault, const carom_world *world);

static inline bool crm_names_live_slot(const crm_ids *ids, uint32_t slot)
{
    return slot < ids->slots.count && crm_slot_is_live(ids, slot);
}

static inline uint32_t crm_count_live_slots(const crm_ids *ids)
{
    uint32_t count = 0;
    for (uint32_t slot = 1; slot < ids->slots.count; slot++) count += crm_slot_is_live(ids, slot);
    return count;
}

/* The length of a list of array elements, linked through the member `link` from `first` to a 0. CRM_BROKEN_LIST if it
 * leaves the array or has a cycle. */
#define CRM_LIST_LENGTH(array, type, link, first) \
    crm_list_length((array).items, (array).count, sizeof(type), offsetof(type, link), first)
#define CRM_BROKEN_LIST UINT32_MAX

uint32_t crm_list_length(const void *items, uint32_t count, size_t item_bytes, size_t link_offset, uint32_t first);

#endif
