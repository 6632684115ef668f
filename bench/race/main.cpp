// Carom beside its installed peers. Benchmarks are named group/race/engine/threads; Carom goes by its backends' names.
#include "race.h"

#include <cstdio>
#include <cstdlib>
#include <getopt.h>

static std::vector<race> all_races()
{
    // Fewer steps than the scenes' own keep the whole suite to a few minutes.
    const auto of = [](const char *name, uint32_t steps) {
        scene_recipe recipe = *scene_find(name);
        recipe.steps = steps;
        return recipe;
    };
    const auto game = race_group::game, large = race_group::large, small = race_group::small,
               growth = race_group::growth;
    const scene_recipe targets = {"targets", "10,000 balls and boxes", 5, build_targets};
    return {
        {"tumble", game, of("tumble", 150), 2, {&bodies_lost, &max_joint_gap, &max_limit_excess}},
        {"carts", game, of("carts", 180), 2, {&bodies_lost, &max_joint_gap}},
        {"bridges", game, of("bridges", 180), 2, {&bodies_lost, &max_joint_gap}},
        {"furniture", game, of("furniture", 180), 2, {&bodies_lost}},
        {"blast", game, of("blast", 180), 3, {&bodies_lost}},
        {"breach", game, of("breach", 150), 1, {&bodies_lost}},
        {"poles", game, of("poles", 150), 2, {&bodies_lost}},
        {"town", game, of("town", 300), 2, {&bodies_lost}, 1, 60},
        {"sight", game, of("town", 20), 2, {&wrong_hits}, 1, 60, add_sight_lines},
        {"pyramid", large, of("pyramid", 100), 2, {&max_displacement}},
        {"pyramids", large, of("pyramids", 50), 2, {&max_displacement}},
        {"balls", large, of("balls", 120), 2, {&bodies_lost}},
        {"mixer", large, of("mixer", 180), 2, {&bodies_lost}},
        {"rocks", large, of("rocks", 150), 2, {&bodies_lost}},
        {"terrain", large, of("terrain", 180), 2, {&bodies_lost}},
        {"net", large, of("net", 120), 2, {&max_joint_gap}},
        {"gas", large, of("gas", 60), 3, {&energy_drift}},
        {"asteroids", large, of("asteroids", 100), 2, {&energy_drift}, 1, 0, nullptr, true},
        {"rays", large, targets, 2, {&wrong_hits}, 1, 0, add_ray_shower},
        {"clutter", small, of("clutter", 300), 1, {&bodies_lost}},
        {"ragdoll", small, of("ragdoll", 180), 1, {&bodies_lost, &max_joint_gap, &max_limit_excess}},
        {"billiards", small, of("billiards", 600), 1, {&bodies_lost}},
        {"stack", small, {"stack", "a tower of 10 boxes", 600, build_stack}, 1, {&max_displacement}},
        {"pyramids_x10", growth, of("pyramids", 50), 2, {&max_displacement}, 10},
        {"balls_x10", growth, of("balls", 120), 2, {&bodies_lost}, 10},
        {"gas_x10", growth, of("gas", 60), 3, {&energy_drift}, 10},
        {"million", growth, of("gas", 10), 3, {&energy_drift}, 64},
    };
}

// The widest first.
static std::vector<engine> backends()
{
    std::vector<engine> found;
    for (const carom_backend backend :
         {CAROM_BACKEND_AVX2, CAROM_BACKEND_NEON, CAROM_BACKEND_SSE2, CAROM_BACKEND_SCALAR})
        if (carom_backend_is_available(backend)) found.push_back(carom_engine(backend));
    return found;
}

static std::vector<engine> peers()
{
    return {
#ifdef WITH_BOX3D
        box3d_engine(),
#endif
#ifdef WITH_JOLT
        jolt_engine(),
#endif
#ifdef WITH_BOX2D
        box2d_engine(),
#endif
    };
}

static bool any_failed = false;

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark owns what is registered.
static void add(const race &course, const engine &runner, uint32_t threads, const race_options &options)
{
    const char *const groups[] = {"game/", "large/", "small/", "growth/"};
    const std::string name =
        groups[size_t(course.group)] + (course.name + ("/" + runner.name)) + "/" + std::to_string(threads);
    const auto run = [entry = race_entry{course, runner, threads, options}](benchmark::State &timer) {
        try {
            run_race(entry, timer);
        } catch (const std::exception &failure) {
            any_failed = true;
            timer.SkipWithError(failure.what());
        }
    };
    // Every engine gets as many passes, since the least time falls with their number.
    const int passes = course.group == race_group::small ? 10 : 1;
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(passes)->UseManualTime()->Unit(benchmark::kMillisecond);
}

// Growth races run only Carom's widest backend. Large races that step also run on two threads, for that backend and
// the peers.
static void add_entries(const race &course, const race_options &options)
{
    const bool is_threaded = course.group == race_group::large && !course.add_rays;
    const std::vector<engine> own = backends();
    for (const engine &backend : own) {
        add(course, backend, 1, options);
        if (course.group == race_group::growth) return;
    }
    if (is_threaded && !own.empty()) add(course, own.front(), 2, options);
    for (const engine &peer : peers()) {
        if (peer.is_planar && !course.is_planar) continue;
        add(course, peer, 1, options);
        if (is_threaded) add(course, peer, 2, options);
    }
}

static bool read_options(int argc, char **argv, race_options &to)
{
    const option options[] = {{"seed", required_argument, nullptr, 'e'},
                              {"scale", required_argument, nullptr, 'c'},
                              {"list-steps", no_argument, nullptr, 'l'},
                              {}};
    for (int found; (found = getopt_long(argc, argv, "", options, nullptr)) != -1;) {
        char *end = nullptr;
        if (found == 'e') to.seed = std::strtoull(optarg, &end, 10);
        if (found == 'c') to.scale = std::strtod(optarg, &end);
        if (found == 'l')
            to.lists_steps = true;
        else if (!end || end == optarg || *end)
            return false;
    }
    return optind == argc && to.scale > 0 && to.scale <= 100;
}

int main(int argc, char **argv)
{
    race_options options;
    benchmark::Initialize(&argc, argv);
    if (!read_options(argc, argv, options)) {
        std::fputs("Usage: carom_race [--seed INTEGER] [--scale ABOVE 0, UP TO 100] [--list-steps] "
                   "[Google Benchmark's flags]\n",
                   stderr);
        return EXIT_FAILURE;
    }
    for (const auto &engines : {backends(), peers()})
        for (const engine &runner : engines) benchmark::AddCustomContext("engine " + runner.name, runner.description);
    for (const race &course : all_races()) add_entries(course, options);
    const size_t count = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return any_failed || count == 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
