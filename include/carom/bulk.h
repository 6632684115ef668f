/* Bulk calls: creating many bodies, and reading the poses of those that moved. */
#ifndef CAROM_BULK_H
#define CAROM_BULK_H

#include <carom/body.h>
#include <carom/collider.h>

CAROM_BEGIN_DECLS

/* Creates `count` bodies and their colliders. If anything fails, nothing is created. Body i takes the next
 * collider_counts[i] entries of `colliders`. If collider_counts is NULL, each body takes one, or none if `colliders` is
 * NULL too. Strides are in bytes; a stride of 0 repeats one definition. */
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

/* An output array of yours, or one field of an array of structs. It needs no alignment. */
typedef struct carom_column {
    void *first;   /* NULL skips this column */
    size_t stride; /* in bytes; 0 means tightly packed */
} carom_column;

typedef struct carom_pose_columns {
    uint32_t size;
    uint32_t reserved;
    size_t capacity;        /* of each column, in items */
    carom_column bodies;    /* carom_body_id */
    carom_column user_data; /* uint64_t */
    carom_column positions; /* carom_pos: each body's origin, m */
    carom_column rotations; /* carom_quat */
    carom_column offsets;   /* carom_vec3: the position minus `origin`, m, for a host that uses floats */
    carom_pos origin;
} carom_pose_columns;

CAROM_DEFINE_DEFAULT(carom_pose_columns)

/* Lists the bodies that the last step moved or put to sleep, each once, in unspecified order. It omits any that have
 * since been destroyed, disabled or made static, and those that movers made. */
CAROM_API carom_status carom_world_get_moved(const carom_world *world, const carom_pose_columns *columns,
                                             size_t *count);

CAROM_END_DECLS

#endif
