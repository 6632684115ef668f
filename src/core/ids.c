#include "core/ids.h"

bool crm_ids_reserve(const carom_allocator *allocator, crm_ids *ids)
{
    if (ids->slots.count == 0 && !CRM_PUSH(allocator, &ids->slots, (crm_slot){0})) return false;
    return ids->first_free || CRM_RESERVE(allocator, &ids->slots, ids->slots.count + 1);
}

uint32_t crm_ids_take(crm_ids *ids)
{
    uint32_t slot = ids->first_free;
    if (slot) {
        ids->first_free = ids->slots.items[slot].row;
    } else {
        slot = ids->slots.count++;
        ids->slots.items[slot].generation = 0;
    }
    ids->slots.items[slot].generation++;
    ids->live_count++;
    return slot;
}

void crm_ids_give_back(crm_ids *ids, uint32_t slot)
{
    ids->slots.items[slot].generation++;
    ids->slots.items[slot].row = ids->first_free;
    ids->first_free = slot;
    ids->live_count--;
}

bool crm_ids_find(crm_call *call, const char *field, const crm_ids *ids, uint64_t id, uint32_t *slot)
{
    *slot = (uint32_t)id;
    if (*slot < ids->slots.count && crm_slot_is_live(ids, *slot) && crm_id_of(ids, *slot) == id) return true;
    if (id == 0)
        crm_fail(call, CAROM_STALE_ID, "%s is the zero id, which means none", field);
    else
        crm_fail(call, CAROM_STALE_ID, "%s is a stale id: it was destroyed, or is another world's", field);
    return false;
}
