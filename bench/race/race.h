// One race: an engine runs a scene from its start, because a scene's cost changes as it settles.
#ifndef CAROM_BENCH_RACE_RACE_H
#define CAROM_BENCH_RACE_RACE_H

#include "errors.h"
#include "library.h"

#include <benchmark/benchmark.h>
#include <optional>

enum class race_kind { large, planar, rays, small, growth };

struct race {
    const char *name;
    race_kind kind;
    scene_recipe recipe;
    double dimensions; // the number of bodies grows as the scene's size to this power
    const error_measure *error;
    double scale = 1; // multiplies the number of bodies
};

struct race_entry {
    race course;
    engine runner;
    uint32_t threads;
    uint64_t seed;
    std::optional<double> megabytes; // of the first pass, since later ones find the heap as it left it
};

// Times the steps alone, and not the building.
void run_race(race_entry &entry, benchmark::State &timer);

#endif
