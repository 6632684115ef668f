/* A world that holds every kind of shape, and the same in the reference's terms. */
#ifndef CAROM_CHECK_SAMPLES_QUERY_SCENE_H
#define CAROM_CHECK_SAMPLES_QUERY_SCENE_H

#include "check/samples/small_world.h"
#include "reference/query.h"

typedef enum exhibit_kind {
    EXHIBIT_SPHERE,
    EXHIBIT_CAPSULE,
    EXHIBIT_BOX,
    EXHIBIT_HULL,
    EXHIBIT_CYLINDER,
    EXHIBIT_CONE,
    EXHIBIT_TAPERED_CAPSULE,
    EXHIBIT_MESH, /* scaled, and perhaps mirrored */
    EXHIBIT_HEIGHT_FIELD,
    EXHIBIT_PLANE,
} exhibit_kind;

enum { EXHIBITS = 2 * EXHIBIT_PLANE + 1, MOST_PIECES = 18 };

#define QUERY_SCENE_REACH 3.0f /* m from its middle, along each axis */

/* One shape. The reference's places are from the scene's middle. */
typedef struct exhibit {
    exhibit_kind kind;
    carom_shape *shape;
    carom_collider_id collider;
    carom_body_id body;
    bool is_one_sided;
    uint32_t piece_count;
    ref_convex pieces[MOST_PIECES]; /* a solid, or triangles by their number */
} exhibit;

typedef struct query_scene {
    small_world w;
    ref_vec middle; /* the origin, or very far from it */
    exhibit exhibits[EXHIBITS];
} query_scene;

void query_scene_open(check_run *run, query_scene *scene);
void query_scene_close(query_scene *scene);

/* A random shape with this pose, in no world. The caller releases its shape. */
void exhibit_create(check_run *run, exhibit_kind kind, ref_vec position, carom_quat rotation, exhibit *made);

static inline carom_pos query_scene_place(const query_scene *scene, ref_vec from_middle)
{
    const ref_vec p = ref_add(scene->middle, from_middle);
    return (carom_pos){p.x, p.y, p.z};
}

#endif
