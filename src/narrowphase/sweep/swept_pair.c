#include "narrowphase/sweep/swept_pair.h"

#include "narrowphase/contact/far_plane.h"
#include "narrowphase/mesh/read.h"

/* A gap is no more precise than the distances that it is the difference of. */
#define GAP_ROUNDING 0x1p-22f

void WIDE_NAME(crm_read_swept_shapes)(const crm_scene *scene, const wide_index *pairs, wide_swept_pair *swept)
{
    const wide_index a = wide_gather_indices(scene->pairs->a, *pairs), b = wide_gather_indices(scene->pairs->b, *pairs);
    swept->path_a.rows = wide_rows_of_colliders(scene->bodies, scene->colliders, a);
    swept->path_b.rows = wide_rows_of_colliders(scene->bodies, scene->colliders, b);
    swept->shape_a = wide_read_placement(scene->colliders, a);
    swept->shape_b = wide_read_placement(scene->colliders, b);
    swept->apart = wide_centre_offset(scene->bodies, swept->path_a.rows, swept->path_b.rows);
    if (crm_collider_kind(scene->colliders, b.of[0]) == CRM_PLANE) {
        const wide_quat body = wide_read(WIDE_AT(scene->bodies->rotation, swept->path_b.rows.of), 0);
        swept->apart = WIDE_NAME(crm_centre_offset_to_plane)(scene->bodies, swept->path_a.rows, swept->path_b.rows,
                                                             wide_quat_mul(body, swept->shape_b.rotation));
        limit_plane_extent(&swept->shape_a, swept->apart, &swept->shape_b);
    }
    const wide_quad axis = wide_read(WIDE_AT(scene->pairs->axis, pairs->of), 0);
    swept->size = axis.w;
    swept->flags = wide_gather_indices(scene->pairs->flags, *pairs);
    swept->kinds = swept->flags.of[0] & CRM_PAIR_KINDS;
    swept->points = kinds_have_one_point(swept->kinds) ? 1 : MAX_POINTS;
    read_pair_detail(scene->colliders, swept->kinds, a, b, wide_xyz(axis), &swept->detail);
    if (kinds_have_triangles(swept->kinds))
        read_triangles(scene, *pairs, &swept->shape_a, &swept->shape_b, &swept->apart, &swept->detail);
    swept->touch_gap =
        wide_add(wide_times(swept->size, CRM_TOI_TOLERANCE), wide_times(wide_length(swept->apart), GAP_ROUNDING));
}

void WIDE_NAME(crm_read_swept_paths)(const crm_scene *scene, const crm_step *step, const wide_index *pairs,
                                     wide_swept_pair *swept)
{
    WIDE_NAME(crm_read_trajectory)(scene->bodies, &swept->path_a.rows, step->h, &swept->path_a);
    WIDE_NAME(crm_read_trajectory)(scene->bodies, &swept->path_b.rows, step->h, &swept->path_b);
    swept->per_rebound = closing_per_rebound(scene->pairs, pairs->of);
    swept->detail.planar = wide_and(stays_in_plane(&swept->path_a.flags), stays_in_plane(&swept->path_b.flags));
    read_seams(scene->pairs, *pairs, &swept->flags, &swept->detail);
}

void WIDE_NAME(crm_collide_at)(const crm_scene *scene, const wide_swept_pair *swept, wide time, wide reach,
                               wide_posed_pair *posed)
{
    WIDE_NAME(crm_trajectory_at)(scene->bodies, &swept->path_a, time, &posed->a);
    WIDE_NAME(crm_trajectory_at)(scene->bodies, &swept->path_b, time, &posed->b);
    posed->shape_a = wide_rotate_placement(swept->shape_a, posed->a.rotation);
    posed->shape_b = wide_rotate_placement(swept->shape_b, posed->b.rotation);
    posed->apart =
        wide_vec3_add(swept->apart, wide_vec3_sub(posed->b.displacement.linear, posed->a.displacement.linear));
    collide_placed(swept->kinds, &posed->shape_a, &posed->shape_b, &swept->detail, posed->apart, reach, swept->points,
                   &posed->manifold);
}
