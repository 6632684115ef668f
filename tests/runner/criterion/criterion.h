/* Stands in for Criterion under ThreadSanitizer, which reserves the addresses at which Criterion maps its memory. */
#ifndef CAROM_TESTS_RUNNER_CRITERION_H
#define CAROM_TESTS_RUNNER_CRITERION_H

#include <stdio.h>
#include <stdlib.h>

void add_test(const char *suite, const char *name, void (*test)(void));

#define Test(suite, name, ...)                                                                                       \
    static void suite##_##name(void);                                                                                \
    __attribute__((constructor)) static void add_##suite##_##name(void) { add_test(#suite, #name, suite##_##name); } \
    static void suite##_##name(void)

/* Any failure ends the run. */
#define cr_assert_fail(...) (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(EXIT_FAILURE))
#define cr_expect_fail cr_assert_fail
#define cr_assert(claim) \
    ((claim) ? (void)0 : cr_assert_fail("%s:%d: it is not true that %s", __FILE__, __LINE__, #claim))

#endif
