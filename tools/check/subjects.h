/* The subjects of `carom check`. docs/checking.md lists their tolerances. */
#ifndef CAROM_CHECK_SUBJECTS_H
#define CAROM_CHECK_SUBJECTS_H

#include "check/check.h"

void check_lane_operations(check_run *run);
void check_lane_transposes(check_run *run);
void check_lane_gathers(check_run *run);
void check_lane_compression(check_run *run);
void check_lane_doubles(check_run *run);
void check_contact_basis(check_run *run);
void check_resolve_contacts(check_run *run);
void check_resolve_disc_pairs(check_run *run);
void check_resolve_disc_walls(check_run *run);
void check_sphere_sphere(check_run *run);
void check_sphere_capsule(check_run *run);
void check_sphere_box(check_run *run);
void check_capsule_capsule(check_run *run);
void check_capsule_box(check_run *run);
void check_box_box(check_run *run);
void check_convex_hull(check_run *run);
void check_convex_frustum(check_run *run);
void check_convex_tapered_capsule(check_run *run);
void check_convex_triangle(check_run *run);
void check_convex_plane(check_run *run);
void check_gjk_epa(check_run *run);
void check_mesh_query(check_run *run);
void check_sphere_triangle(check_run *run);
void check_capsule_triangle(check_run *run);
void check_box_triangle(check_run *run);
void check_internal_edges(check_run *run);
void check_integrator(check_run *run);
void check_submerged_volume(check_run *run);
void check_wheel_casts(check_run *run);
void check_vehicles(check_run *run);
void check_aabbs(check_run *run);
void check_strays(check_run *run);
void check_tree_query(check_run *run);
void check_pair_culling(check_run *run);
void check_triangle_culling(check_run *run);
void check_time_of_impact(check_run *run);
void check_impact_impulse(check_run *run);
void check_point_contacts(check_run *run);
void check_patch_contacts(check_run *run);
void check_extended_contacts(check_run *run);
void check_merged_contacts(check_run *run);
void check_rays(check_run *run);
void check_shape_casts(check_run *run);
void check_distances(check_run *run);
void check_joints(check_run *run);
void check_gears(check_run *run);
void check_hinge_turns(check_run *run);

#endif
