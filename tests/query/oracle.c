/* Every query on every kind of shape, against brute force and on every backend, with more seeds than `carom check`. */
#include "check/subjects.h"

#include <criterion/criterion.h>

static void check_seeds(check_subject subject)
{
    for (uint64_t seed = 101; seed <= 103; seed++) cr_expect(check_subjects(&subject, 1, seed, NULL, stderr));
}

Test(query_oracle, agrees_on_rays) { check_seeds((check_subject){"rays", check_rays}); }
Test(query_oracle, agrees_on_shape_casts) { check_seeds((check_subject){"shape_casts", check_shape_casts}); }
Test(query_oracle, agrees_on_distances_and_overlaps) { check_seeds((check_subject){"distances", check_distances}); }
