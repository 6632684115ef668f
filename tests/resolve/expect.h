/* Assertions for tests that make many: Criterion's own report every pass to the runner, which is slow. */
#ifndef CAROM_TESTS_RESOLVE_EXPECT_H
#define CAROM_TESTS_RESOLVE_EXPECT_H

#include <criterion/criterion.h>
#include <math.h>

#define ASSERT_AT_MOST(value, limit)                                                                                  \
    do {                                                                                                              \
        if (!((value) <= (limit))) cr_assert_fail("%s is %.9g, over %.9g", #value, (double)(value), (double)(limit)); \
    } while (0)

#define ASSERT_NEAR(value, expected, tolerance) ASSERT_AT_MOST(fabs((double)(value) - (expected)), tolerance)

#endif
