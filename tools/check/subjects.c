#include "check/subjects.h"

static const check_subject subjects[] = {
    {"lane_operations", check_lane_operations},
    {"lane_transposes", check_lane_transposes},
    {"lane_doubles", check_lane_doubles},
    {"contact_basis", check_contact_basis},
    {"resolve_contacts", check_resolve_contacts},
    {"resolve_disc_pairs", check_resolve_disc_pairs},
    {"resolve_disc_walls", check_resolve_disc_walls},
};

bool check_kernels(uint64_t seed, FILE *progress, FILE *errors)
{
    return check_subjects(subjects, sizeof subjects / sizeof *subjects, seed, progress, errors);
}
