#define _POSIX_C_SOURCE 199309L /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX's own */
#include "core/clock.h"

#include <time.h>

double crm_clock_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void crm_clock_lap(double *mark, double *total)
{
    const double now = crm_clock_seconds();
    *total += now - *mark;
    *mark = now;
}
