/* The lane operations. The cases belong to `carom check`, so that they run on ARM too; these tests run more seeds. */
#include "check/subjects.h"

#include <criterion/criterion.h>

static void expect_exact(check_subject subject)
{
    for (uint64_t seed = 100; seed < 110; seed++) cr_assert(check_subjects(&subject, 1, seed, NULL, stderr));
}

Test(lanes, operations_match_plain_c_for_nan_infinity_denormals_and_signed_zeros)
{
    expect_exact((check_subject){"lane_operations", check_lane_operations});
}

Test(lanes, transposes_keep_each_record_in_its_lane)
{
    expect_exact((check_subject){"lane_transposes", check_lane_transposes});
}

Test(lanes, gathers_keep_each_item_in_its_lane) { expect_exact((check_subject){"lane_gathers", check_lane_gathers}); }

Test(lanes, compression_keeps_the_order) { expect_exact((check_subject){"lane_compression", check_lane_compression}); }

Test(lanes, doubles_are_rounded_once) { expect_exact((check_subject){"lane_doubles", check_lane_doubles}); }
