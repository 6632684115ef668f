/* The table of kernel checks, in the order in which they run. */
#include "check/subjects.h"

static const check_subject subjects[] = {
    {"lane_operations", check_lane_operations},
    {"lane_transposes", check_lane_transposes},
    {"lane_doubles", check_lane_doubles},
    {"contact_basis", check_contact_basis},
    {"resolve_contacts", check_resolve_contacts},
    {"resolve_disc_pairs", check_resolve_disc_pairs},
    {"resolve_disc_walls", check_resolve_disc_walls},
    {"sphere_sphere", check_sphere_sphere},
    {"sphere_capsule", check_sphere_capsule},
    {"sphere_box", check_sphere_box},
    {"capsule_capsule", check_capsule_capsule},
    {"capsule_box", check_capsule_box},
    {"box_box", check_box_box},
    {"convex_hull", check_convex_hull},
    {"convex_frustum", check_convex_frustum},
    {"convex_tapered_capsule", check_convex_tapered_capsule},
    {"convex_triangle", check_convex_triangle},
    {"convex_plane", check_convex_plane},
    {"gjk_epa", check_gjk_epa},
    {"mesh_query", check_mesh_query},
    {"sphere_triangle", check_sphere_triangle},
    {"capsule_triangle", check_capsule_triangle},
    {"box_triangle", check_box_triangle},
    {"internal_edges", check_internal_edges},
    {"integrator", check_integrator},
    {"submerged_volume", check_submerged_volume},
    {"aabbs", check_aabbs},
    {"strays", check_strays},
    {"tree_query", check_tree_query},
    {"pair_culling", check_pair_culling},
    {"time_of_impact", check_time_of_impact},
    {"impact_impulse", check_impact_impulse},
    {"point_contacts", check_point_contacts},
    {"patch_contacts", check_patch_contacts},
    {"extended_contacts", check_extended_contacts},
    {"merged_contacts", check_merged_contacts},
    {"rays", check_rays},
    {"shape_casts", check_shape_casts},
    {"distances", check_distances},
    {"joints", check_joints},
    {"gears", check_gears},
    {"hinge_turns", check_hinge_turns},
    {"wheel_casts", check_wheel_casts},
    {"vehicles", check_vehicles},
};

bool check_kernels(uint64_t seed, FILE *progress, FILE *errors)
{
    return check_subjects(subjects, sizeof subjects / sizeof *subjects, seed, progress, errors);
}
