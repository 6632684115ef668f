/* The server's part in Godot's main loop. */
#include "server.h"

struct server server = {.is_active = true};

void server_init(void) {}
void server_sync(void) {}
void server_end_sync(void) {}
void server_finish(void) { rid_free_all(); }
void server_set_active(bool is_active) { server.is_active = is_active; }
bool server_is_flushing_queries(void) { return server.callback_depth > 0; }

void server_step(float step)
{
    for (size_t i = 0; server.is_active && i < server.spaces.count; i++) {
        space *const s = rid_get(server.spaces.items[i], SPACE);
        if (s->is_active) space_step(s, step);
    }
}

void server_flush_queries(void)
{
    for (size_t i = 0; server.is_active && i < server.spaces.count; i++) space_call_back(server.spaces.items[i]);
}

int32_t server_get_process_info(gd_ProcessInfo info)
{
    uint32_t total = 0;
    for (size_t i = 0; i < server.spaces.count; i++) {
        const space *const s = rid_get(server.spaces.items[i], SPACE);
        carom_world_stats stats;
        if (carom_world_get_stats(s->world, &stats)) continue;
        total += info == INFO_ACTIVE_OBJECTS    ? stats.moving_body_count
                 : info == INFO_COLLISION_PAIRS ? stats.pair_count
                                                : stats.island_count;
    }
    return (int32_t)total;
}

/* The RID is valid, and every call on it does nothing, so that the node causes no more errors. */
gd_rid server_soft_body_create(void)
{
    static bool has_reported;
    if (!has_reported) GD_ERROR("Carom has no soft bodies, so each SoftBody3D stays still and collides with nothing.");
    has_reported = true;
    return rid_create(SOFT_BODY, NULL);
}

void server_free_rid(gd_rid rid)
{
    const rid_kind kind = rid_kind_of(rid);
    void *const pointer = rid_get(rid, kind == FREED ? SOFT_BODY : kind);
    switch (kind) {
    case FREED: GD_ERROR("The RID is not the physics server's, or has been freed already."); return;
    case SHAPE: shape_free(pointer); break;
    case SPACE: space_free(pointer); break;
    case AREA:
    case BODY: object_free(pointer); break;
    case JOINT:
        joint_clear(pointer);
        free(pointer);
        break;
    case SOFT_BODY: break;
    }
    rid_release(rid);
}
