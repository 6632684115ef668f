/* Spaces, each of which is one of Carom's worlds. */
#include "server.h"

/* Slower impacts do not bounce, m/s. Games are tuned to this default of Godot's Jolt. */
static const float BOUNCE_THRESHOLD = 1;

static void report_error(void *context, carom_status status, const char *message)
{
    (void)context;
    gd_error(carom_status_name(status), "%s", message);
}

gd_rid space_create(void)
{
    carom_world_def def = carom_world_def_default();
    def.bounce_threshold = BOUNCE_THRESHOLD;
    def.on_error = report_error;
    carom_world *world;
    if (carom_world_create(&def, &world)) {
        GD_ERROR("%s", carom_last_error());
        return 0;
    }
    space *const s = allocate(1, sizeof *s);
    s->world = world;
    carom_world_set_contact_editor(world, edit_contact, s);
    /* The default area is reached by the space's RID. */
    s->default_area = rid_get(area_create(), AREA);
    s->default_area->area->default_of = s;
    rid_release(s->default_area->rid);
    s->rid = rid_create(SPACE, s);
    PUSH(server.spaces, s->rid);
    return s->rid;
}

void space_free(space *s)
{
    for (size_t i = 0; i < 2; i++) {
        while (s->members[i].count) object_set_space(s->members[i].items[s->members[i].count - 1], NULL);
        free(s->members[i].items);
    }
    space_forget_frames(s, UINT64_MAX);
    carom_world_destroy(s->world);
    object_free(s->default_area);
    if (s->direct_state) gd.object_destroy(s->direct_state);
    rid_list_remove(&server.spaces, s->rid);
    void *const lists[] = {s->slots.items,          s->watched.items,  s->due.items,      s->changed_objects.items,
                           s->changed_joints.items, s->unsynced.items, s->overlaps.items, s->reported.items,
                           s->influences.items,     s->hits.items,     s->touches.items,  s->frames.items,
                           s->exception_bits.items, s->tracked.items,  s->loads.items,    s->reporters.items};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) free(lists[i]);
    free(s);
}

void space_set_param(space *s, gd_SpaceParameter param, float value) { s->values[param] = value; }
float space_get_param(space *s, gd_SpaceParameter param) { return s->values[param]; }

void *space_get_direct_state(space *s)
{
    if (!s->direct_state) s->direct_state = gd_instantiate("PhysicsDirectSpaceState3DExtension", "CaromSpaceState", s);
    return s->direct_state;
}
