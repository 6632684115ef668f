#include "check/check.h"
#include "check/backends.h"

#include <criterion/criterion.h>
#include <string.h>

Test(check, every_kernel_agrees_with_the_reference_and_the_scalar_backend)
{
    for (uint64_t seed = 1; seed <= 3; seed++) cr_expect(check_kernels(seed, NULL, stderr));
}

static void expect_failure(void (*run)(check_run *), const char *expected)
{
    FILE *const errors = tmpfile();
    cr_assert_not_null(errors);
    cr_expect_not(check_subjects(&(check_subject){"faulty", run}, 1, 42, NULL, errors));
    char text[512] = {0};
    rewind(errors);
    cr_expect_gt(fread(text, 1, sizeof text - 1, errors), 0);
    cr_expect_not_null(strstr(text, expected), "got: %s", text);
    (void)fclose(errors);
}

static void wrong_in_a_tail(check_run *run)
{
    for (size_t i = 0; i < run->count; i++) check_near(run, i, "speed", run->count == 9 && i == 8 ? 1.5 : 1, 1, 0.25);
}

Test(check, a_failure_says_where_and_how_to_repeat_it)
{
    char expected[200];
    (void)snprintf(
        expected, sizeof expected,
        "faulty on %s, count 9, item 8 (lane 0): speed is 1.5, but the reference gives 1, to within 0.25 (seed 42)\n",
        carom_backend_name(first_backend()));
    expect_failure(wrong_in_a_tail, expected);
}

static void gives_nan(check_run *run) { check_near(run, 0, "speed", NAN, 1, INFINITY); }
static void claims_falsely(check_run *run) { check_that(run, 0, "it holds", false); }
static void checks_nothing(check_run *run) { (void)run; }

Test(check, nan_fails) { expect_failure(gives_nan, "speed is nan"); }
Test(check, a_false_claim_fails) { expect_failure(claims_falsely, "it is not true that it holds"); }
Test(check, a_subject_that_checks_nothing_fails) { expect_failure(checks_nothing, "it checked nothing"); }

static void flips_a_zero(check_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        check_near(run, i, "gap", run->backend != CAROM_BACKEND_SCALAR && i == 6 ? -0.0 : 0.0, 0, 1);
}

static void drops_an_output(check_run *run)
{
    if (run->backend == CAROM_BACKEND_SCALAR) check_same(run, 0, "gap", 1);
}

static void adds_an_output(check_run *run)
{
    if (run->backend != CAROM_BACKEND_SCALAR) check_same(run, 0, "gap", 1);
}

Test(check, any_difference_from_the_scalar_backend_fails)
{
    if (first_backend() != CAROM_BACKEND_SCALAR || carom_backend_lanes(next_backend(CAROM_BACKEND_SCALAR)) != 4)
        cr_skip_test("this needs the scalar backend and one of four lanes");
    expect_failure(flips_a_zero, "count 7, item 6 (lane 2): gap is -0 (-0x0p+0), but scalar gave 0");
    expect_failure(drops_an_output, "it gave 0 outputs, but scalar gave 1");
    expect_failure(adds_an_output, "gap is an output that scalar did not give");
}
