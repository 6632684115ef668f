/* The functions that the server's files share. glue.h declares those that Godot calls. */
#ifndef CAROM_GODOT_SERVER_H
#define CAROM_GODOT_SERVER_H

#include "objects.h"

#include <glue.h>

extern struct server {
    void *instance; /* NULL unless the project uses Carom */
    bool is_active;
    uint32_t callback_depth;
    rid_list spaces;
    GDExtensionMethodBindPtr excludes_body, excludes_object, query_excludes;
} server;

/* rids.c. The find_ functions report an RID that is not of their kind. */
gd_rid rid_create(rid_kind kind, void *pointer);
void rid_release(gd_rid rid);
rid_kind rid_kind_of(gd_rid rid);
void *rid_get(gd_rid rid, rid_kind kind);
object *rid_get_object(gd_rid rid);
void rid_free_all(void);
bool rid_list_has(const rid_list *list, gd_rid rid);
void rid_list_remove(rid_list *list, gd_rid rid);
object *find_body(gd_rid rid, const char *caller);
object *find_area(gd_rid rid, const char *caller);
shape *find_shape(gd_rid rid, const char *caller);
space *find_space(gd_rid rid, const char *caller);
joint *find_joint(gd_rid rid, const char *caller);
bool check_enum(int64_t value, uint64_t valid_bits, const char *name, const char *caller);

/* shapes.c. The caller releases the instance, which is NULL if the shape is empty or invalid. */
carom_shape *shape_instantiate(shape *s, carom_vec3 scale);
gd_transform shape_offset(shape *s);
void shape_free(shape *s);

/* objects.c */
object *object_create(rid_kind kind);
void object_changed(object *o);
void object_watch(const object *o);
void object_set_scale(object *o, carom_vec3 scale);
void object_set_transform(object *o, gd_transform transform);
void object_free(object *o);
void attachment_changed(attachment *a);

/* bodies.c */
gd_variant body_direct_state(object *o);

/* commit.c */
void object_bind(object *o, carom_body_id id);
void object_unbind(object *o);
void object_commit(object *o);
void space_commit(space *s);

/* colliders.c. The first returns whether it changed any. */
bool colliders_commit(object *o);
void exceptions_commit(const object *o);
carom_pose attachment_pose(const attachment *a, carom_pose body);
bool bodies_ignore_each_other(const object *a, const object *b);
carom_pair_filter filter_pair;
carom_contact_editor edit_contact;

/* motion.c */
void body_read_state(object *o);
carom_vec3 body_velocity_at(object *o, velocity v, carom_vec3 offset);

/* areas.c and overlaps.c */
bool area_has_influence(const object *area);
carom_vec3 area_gravity_at(const object *area, carom_vec3 point);
void influences_find(space *s);
environment environment_of(const object *body);
void overlaps_find(space *s);
void overlaps_forget(object *area, bool of_areas);
void overlaps_report(space *s);

/* touches.c */
void touches_add(touch_list *list, const space *s, int32_t own_shape, const carom_hit *hit);
void touches_collide(touch_list *list, object *o, carom_pose pose, float margin, const carom_query_filter *filter);
bool touches_share_face(const touch *a, const touch *b);
void touches_sort(touch_list *list);

/* queries.c and test_motion.c. A separation ray is not solid. */
bool is_solid(const space *s, carom_collider_id collider, carom_body_id body);
carom_query_filter filter_for_body(object *o);

/* contacts.c */
void contacts_gather(space *s);

/* joints.c and joint_commit.c */
void joint_changed(joint *j);
void joint_commit(joint *j);

/* spaces.c and step.c */
void space_free(space *s);
void space_step(space *s, float step);
void space_call_back(gd_rid space_rid);

/* frames.c and restore.c. The first two return whether they succeeded. */
bool space_save_frame(space *s, uint64_t number);
bool space_restore_frame(space *s, uint64_t number);
void space_forget_frames(space *s, uint64_t before);
void note_change(object *o);
void note_move(object *o); /* before a script moves a static or kinematic object */
void note_removal(const object *o);

/* script_api.c */
void register_script_api(void *library);

static inline bool is_dynamic(const object *o) { return o->mode >= BODY_MODE_RIGID; }
static inline bool is_convex(const shape *s)
{
    return s->type != SHAPE_WORLD_BOUNDARY && s->type < SHAPE_CONCAVE_POLYGON;
}
static inline carom_probe probe_of(const carom_shape *built, carom_pose pose)
{
    return (carom_probe){sizeof(carom_probe), 0, built, pose.position, pose.rotation};
}
static inline uint32_t slot_of(carom_body_id id) { return (uint32_t)id.bits; }
static inline object *object_of(const space *s, carom_body_id id) { return s->slots.items[slot_of(id)]; }
static inline uint32_t locks_of(const object *o)
{
    const uint32_t angular = CAROM_LOCK_ANGULAR_X | CAROM_LOCK_ANGULAR_Y | CAROM_LOCK_ANGULAR_Z;
    return is_dynamic(o) ? o->locks | (o->mode == BODY_MODE_RIGID_LINEAR ? angular : 0) : 0;
}

/* A collider's user data has its shape's index in these bits, and a hash of its settings in the rest. */
enum { SHAPE_INDEX_MASK = (1 << 24) - 1 };
static inline int32_t shape_index_of(uint64_t collider_data) { return (int32_t)(collider_data & SHAPE_INDEX_MASK); }
/* NULL if the shape has been removed, and that is not committed yet. */
static inline const attachment *attachment_of(const object *o, uint64_t collider_data)
{
    return (size_t)shape_index_of(collider_data) < o->shapes.count ? o->shapes.items[shape_index_of(collider_data)]
                                                                   : NULL;
}

/* Carom collides two colliders if each one's mask has the other's category, and Godot if either does. So a category
 * has the layer and then the mask, and a mask has them the other way round. Only a dynamic body's mask counts. */
static inline uint64_t category_of(const object *o) { return o->layer | (uint64_t)(is_dynamic(o) ? o->mask : 0) << 32; }
static inline uint64_t mask_of(const object *o) { return o->area ? 0 : category_of(o) << 32 | category_of(o) >> 32; }

/* Runs a query that takes the scratch list's items, capacity and count, until the list holds all its hits. */
#define LIST_HITS(s, query, ...)                                                                       \
    while (((s)->hits.count = 0,                                                                       \
            !query((s)->world, __VA_ARGS__, (s)->hits.items, (s)->hits.capacity, &(s)->hits.count)) && \
           (s)->hits.count > (s)->hits.capacity)                                                       \
    RESERVE((s)->hits, (s)->hits.count)

/* Objects lie scattered among Godot's nodes, so a loop over them asks for each this many turns ahead. */
enum { LOOKAHEAD = 6 };
static inline void prefetch(const object *o)
{
    for (size_t offset = 0; o && offset < offsetof(object, target); offset += 64)
        __builtin_prefetch((const char *)o + offset);
}

static inline void set_bit(const bit_list *set, const object *o, bool is_set)
{
    const uint32_t slot = slot_of(o->id);
    set->items[slot / 64] = (set->items[slot / 64] & ~(UINT64_C(1) << slot % 64)) | (uint64_t)is_set << slot % 64;
}

/* Returns the set's first body from *slot on, and moves *slot past it. Slots give the same order in a replay. */
static inline object *next_in(const space *s, const bit_list *set, size_t *slot)
{
    while (*slot < s->slots.count) {
        const size_t at = (*slot)++;
        const uint64_t bits = set->items[at / 64] >> at % 64;
        if (!bits) *slot = (at | 63) + 1;
        if (!(bits & 1) || !s->slots.items[at]) continue;
        if (at + LOOKAHEAD < s->slots.count) prefetch(s->slots.items[at + LOOKAHEAD]);
        return s->slots.items[at];
    }
    return NULL;
}

#endif
