/* Many bodies in one call: creating them, and reading the poses of those that moved. */
#ifndef CAROM_BULK_H
#define CAROM_BULK_H

#include <carom/body.h>
#include <carom/collider.h>

CAROM_BEGIN_DECLS

/* Creates `count` bodies and their colliders: all of them, or on any failure none. Body i takes the next
 * collider_counts[i] of `colliders`. If collider_counts is NULL each takes one, or none if `colliders` is NULL too.
 * Strides are in bytes, and a stride of 0 repeats one definition. */
CAROM_API carom_status carom_body_create_many_strided(carom_world *world, size_t count, const carom_body_def *bodies,
                                                      size_t body_stride, const uint32_t *collider_counts,
                                                      const carom_collider_def *colliders, size_t collider_stride,
                                                      carom_body_id *body_ids, carom_collider_id *collider_ids);
static inline carom_status carom_body_create_many(carom_world *world, size_t count, const carom_body_def *bodies,
                                                  const uint32_t *collider_counts, const carom_collider_def *colliders,
                                                  carom_body_id *body_ids, carom_collider_id *collider_ids)
{
    return carom_body_create_many_strided(world, count, bodies, sizeof *bodies, collider_counts, colliders,
                                          sizeof *colliders, body_ids, collider_ids);
}

/* An array of the caller's, or one field of an array of structs. It need not be aligned. */
typedef struct carom_column {
    void *first;   /* NULL: not wanted */
    size_t stride; /* in bytes; 0 packs the values */
} carom_column;

typedef struct carom_pose_columns {
    uint32_t size;
    uint32_t reserved;
    size_t capacity;        /* of each column */
    carom_column bodies;    /* carom_body_id */
    carom_column user_data; /* uint64_t */
    carom_column positions; /* carom_pos, of each body's origin */
    carom_column rotations; /* carom_quat */
    carom_column offsets;   /* carom_vec3: the position less `origin`, for a host that works in floats */
    carom_pos origin;
} carom_pose_columns;

CAROM_DEFINE_DEFAULT(carom_pose_columns)

/* Lists the bodies that the last step moved, with those that it put to sleep, each once and in no stated order. Those
 * that have since been destroyed, disabled or made static are left out. */
CAROM_API carom_status carom_world_get_moved(const carom_world *world, const carom_pose_columns *columns,
                                             size_t *count);

CAROM_END_DECLS

#endif
