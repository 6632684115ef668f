// How wrong an engine is when a race ends. Each is 0 for a perfect one.
#ifndef CAROM_BENCH_RACE_ERRORS_H
#define CAROM_BENCH_RACE_ERRORS_H

#include "engine.h"

struct error_measure {
    const char *description;
    double (*measure)(const layout &plan, engine_world &world);
};

extern const error_measure max_displacement, bodies_lost, max_joint_gap, max_limit_excess, energy_drift, wrong_hits;

#endif
