#include "narrowphase/sweep/encounter.h"

#include "narrowphase/contact/far_plane.h"
#include "narrowphase/mesh/read.h"

/* A gap is no more precise than the distances that it is the difference of. */
#define GAP_ROUNDING 0x1p-22f

void WIDE_NAME(crm_read_encounter)(const crm_scene *scene, const crm_step *step, const wide_index *pairs,
                                   wide_encounter *encounter)
{
    const wide_index a = wide_gather_indices(scene->pairs->a, *pairs), b = wide_gather_indices(scene->pairs->b, *pairs);
    const wide_index row_a = wide_rows_of_colliders(scene->bodies, scene->colliders, a),
                     row_b = wide_rows_of_colliders(scene->bodies, scene->colliders, b);
    WIDE_NAME(crm_read_trajectory)(scene->bodies, &row_a, step->h, &encounter->path_a);
    WIDE_NAME(crm_read_trajectory)(scene->bodies, &row_b, step->h, &encounter->path_b);
    encounter->shape_a = wide_read_placement(scene->colliders, a);
    encounter->shape_b = wide_read_placement(scene->colliders, b);
    encounter->apart = wide_centre_offset(scene->bodies, encounter->path_a.rows, encounter->path_b.rows);
    if (crm_collider_kind(scene->colliders, b.of[0]) == CRM_PLANE) {
        const wide_quat body = wide_read(WIDE_AT(scene->bodies->rotation, encounter->path_b.rows.of), 0);
        encounter->apart =
            WIDE_NAME(crm_centre_offset_to_plane)(scene->bodies, encounter->path_a.rows, encounter->path_b.rows,
                                                  wide_quat_mul(body, encounter->shape_b.rotation));
        limit_plane_extent(&encounter->shape_a, encounter->apart, &encounter->shape_b);
    }
    const wide_quad axis = wide_read(WIDE_AT(scene->pairs->axis, pairs->of), 0);
    encounter->size = axis.w;
    encounter->per_rebound = closing_per_rebound(scene->pairs, pairs->of);
    encounter->flags = wide_gather_indices(scene->pairs->flags, *pairs);
    encounter->kinds = encounter->flags.of[0] & CRM_PAIR_KINDS;
    encounter->points = kinds_have_one_point(encounter->kinds) ? 1 : MAX_POINTS;
    read_pair_detail(scene->colliders, encounter->kinds, a, b, wide_xyz(axis), &encounter->detail);
    encounter->detail.planar =
        wide_and(stays_in_plane(&encounter->path_a.flags), stays_in_plane(&encounter->path_b.flags));
    read_seams(scene->pairs, *pairs, &encounter->flags, &encounter->detail);
    if (kinds_have_triangles(encounter->kinds))
        read_triangles(scene, *pairs, &encounter->shape_a, &encounter->shape_b, &encounter->apart, &encounter->detail);
    encounter->touch_gap = wide_add(wide_times(encounter->size, CRM_TOI_TOLERANCE),
                                    wide_times(wide_length(encounter->apart), GAP_ROUNDING));
}

void WIDE_NAME(crm_meet)(const crm_scene *scene, const wide_encounter *encounter, wide time, wide reach,
                         wide_meeting *meeting)
{
    WIDE_NAME(crm_trajectory_at)(scene->bodies, &encounter->path_a, time, &meeting->a);
    WIDE_NAME(crm_trajectory_at)(scene->bodies, &encounter->path_b, time, &meeting->b);
    meeting->shape_a = wide_rotate_placement(encounter->shape_a, meeting->a.rotation);
    meeting->shape_b = wide_rotate_placement(encounter->shape_b, meeting->b.rotation);
    meeting->apart =
        wide_vec3_add(encounter->apart, wide_vec3_sub(meeting->b.displacement.linear, meeting->a.displacement.linear));
    collide_placed(encounter->kinds, &meeting->shape_a, &meeting->shape_b, &encounter->detail, meeting->apart, reach,
                   encounter->points, &meeting->manifold);
}
