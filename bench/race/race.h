// One race: an engine runs a scene from its start, because a scene's cost changes as it settles.
#ifndef CAROM_BENCH_RACE_RACE_H
#define CAROM_BENCH_RACE_RACE_H

#include "errors.h"
#include "library.h"

#include <benchmark/benchmark.h>

// Game content may sleep, and its fast bodies are marked. Growth races are large ones at a greater scale.
enum class race_group { game, large, small, growth };

// Gives a layout the rays that are cast in place of its steps.
using ray_source = void (*)(layout &plan, uint64_t seed, double scale);
void add_ray_shower(layout &plan, uint64_t seed, double scale);
void add_sight_lines(layout &plan, uint64_t seed, double scale);

struct race {
    const char *name;
    race_group group;
    scene_recipe recipe;
    double dimensions; // the number of bodies grows as the scene's size to this power
    std::vector<const error_measure *> errors;
    double scale = 1;           // multiplies the number of bodies
    uint32_t untimed_steps = 0; // come first, so that a level can fall asleep
    ray_source add_rays = nullptr;
    bool is_planar = false;
};

struct race_options {
    uint64_t seed = 1;
    double scale = 1;
    bool lists_steps = false; // with a counter each
};

struct race_entry {
    race course;
    engine runner;
    uint32_t threads;
    race_options options;
};

// Times the steps alone, and not the building. Each step counts with its least time in any pass.
void run_race(const race_entry &entry, benchmark::State &timer);

#endif
