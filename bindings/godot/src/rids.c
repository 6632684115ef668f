/* RIDs. Each has an index into one table in its low half, and a serial number in its high half. */
#include "server.h"

#include <inttypes.h>

typedef struct entry {
    gd_rid rid;
    rid_kind kind;
    void *pointer;
} entry;

static LIST(entry) entries;
static LIST(uint32_t) vacant;
static uint32_t serial;

gd_rid rid_create(rid_kind kind, void *pointer)
{
    if (!vacant.count) {
        PUSH(vacant, (uint32_t)entries.count);
        PUSH(entries, (entry){0});
    }
    const uint32_t index = vacant.items[--vacant.count];
    serial = serial % INT32_MAX + 1;
    entries.items[index] = (entry){(uint64_t)serial << 32 | index, kind, pointer};
    return entries.items[index].rid;
}

void rid_release(gd_rid rid)
{
    entries.items[(uint32_t)rid] = (entry){0};
    PUSH(vacant, (uint32_t)rid);
}

rid_kind rid_kind_of(gd_rid rid)
{
    const uint32_t index = (uint32_t)rid;
    return index < entries.count && entries.items[index].rid == rid ? entries.items[index].kind : FREED;
}

void *rid_get(gd_rid rid, rid_kind kind)
{
    return rid_kind_of(rid) == kind ? entries.items[(uint32_t)rid].pointer : NULL;
}
object *rid_get_object(gd_rid rid) { return rid_get(rid, rid_kind_of(rid) == AREA ? AREA : BODY); }

void rid_free_all(void)
{
    for (size_t i = 0; i < entries.count; i++)
        if (entries.items[i].kind != FREED) server_free_rid(entries.items[i].rid);
    free(entries.items);
    free(vacant.items);
    memset(&entries, 0, sizeof entries);
    memset(&vacant, 0, sizeof vacant);
}

bool rid_list_has(const rid_list *list, gd_rid rid)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == rid) return true;
    return false;
}

void rid_list_remove(rid_list *list, gd_rid rid)
{
    for (size_t i = list->count; i-- > 0;)
        if (list->items[i] == rid) REMOVE_AT(*list, i);
}

/* A soft body has had its one error. */
static void *find(gd_rid rid, rid_kind kind, const char *name, const char *caller)
{
    void *const found = rid_get(rid, kind);
    if (!found && rid_kind_of(rid) != SOFT_BODY) gd_error(caller, "RID(%" PRIu64 ") is not %s.", rid, name);
    return found;
}

object *find_body(gd_rid rid, const char *caller) { return find(rid, BODY, "a body", caller); }
shape *find_shape(gd_rid rid, const char *caller) { return find(rid, SHAPE, "a shape", caller); }
space *find_space(gd_rid rid, const char *caller) { return find(rid, SPACE, "a space", caller); }
joint *find_joint(gd_rid rid, const char *caller) { return find(rid, JOINT, "a joint", caller); }

/* Godot sets a space's gravity and damping as if it were an area. */
object *find_area(gd_rid rid, const char *caller)
{
    const space *const s = rid_get(rid, SPACE);
    return s ? s->default_area : find(rid, AREA, "an area", caller);
}

bool check_enum(int64_t value, uint64_t valid_bits, const char *name, const char *caller)
{
    if (value >= 0 && value < 64 && valid_bits >> value & 1) return true;
    gd_error(caller, "%" PRId64 " is not a valid %s.", value, name);
    return false;
}
