#include "check/subjects.h"

static const check_subject subjects[] = {
    {"contact_basis", check_contact_basis},
};

bool check_kernels(uint64_t seed, FILE *progress, FILE *errors)
{
    return check_subjects(subjects, sizeof subjects / sizeof *subjects, seed, progress, errors);
}
