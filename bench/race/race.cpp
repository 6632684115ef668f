// Runs one race, and reports its time, memory and error.
#include "race.h"

#include "peak_memory.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <numeric>
#include <optional>

static float reach_of(const layout &plan)
{
    float reach = 0;
    for (const layout_body &body : plan.bodies) reach = std::max(reach, float(body.def.position.x));
    return reach;
}

// They slant down through the targets, from random points above them.
void add_ray_shower(layout &plan, uint64_t seed, double scale)
{
    const float reach = reach_of(plan);
    random_source random = {~seed};
    plan.rays.resize(size_t(std::ceil(100000 * scale)));
    for (carom_ray &ray : plan.rays) {
        const carom_vec3 above = random_vec3(&random, -reach, reach), slant = random_vec3(&random, -20, 20);
        ray = {{above.x, TARGETS_HALF_HEIGHT, above.z}, {slant.x, -2 * TARGETS_HALF_HEIGHT, slant.z}, 0};
    }
}

// They start at eye level in the town's streets, and are cast one by one, as game code does.
void add_sight_lines(layout &plan, uint64_t seed, double scale)
{
    const float reach = reach_of(plan);
    random_source random = {~seed};
    plan.rays_per_call = 1;
    plan.rays.resize(size_t(std::ceil(5000 * scale)));
    for (carom_ray &ray : plan.rays) {
        const carom_vec3 at = random_vec3(&random, -reach, reach), aim = random_vec3(&random, -30, 30);
        const float street = (std::floor(at.x / TOWN_PLOT_WIDTH) + 0.5f) * TOWN_PLOT_WIDTH;
        ray = {{street, 1.2f, at.z}, {aim.x, aim.y / 10 - 2, aim.z}, 0};
    }
}

static layout plan_race(const race &course, const race_options &options)
{
    const float fast = 10; // m/s, or 17 cm a step
    const double scale = course.scale * options.scale;
    layout plan = read_layout(course.recipe, options.seed, float(std::pow(scale, 1 / course.dimensions)));
    if (course.add_rays) course.add_rays(plan, options.seed, scale);
    if (course.group == race_group::game) {
        plan.allows_sleep = true;
        for (layout_body &body : plan.bodies) body.is_fast = vec3_length(body.def.linear_velocity) > fast;
    }
    return plan;
}

// CPU time leaves out what other programs take. But it adds threads up, and is too slow to read for a small world.
static clockid_t clock_for(const race_entry &entry)
{
    return entry.threads == 1 && entry.course.group != race_group::small ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC;
}

static double seconds_on(clockid_t clock)
{
    timespec now{};
    clock_gettime(clock, &now);
    return double(now.tv_sec) + double(now.tv_nsec) * 1e-9;
}

// Lowers each of `seconds` to its step's time.
static void time_steps(const layout &plan, engine_world &world, clockid_t clock, std::vector<float> &fractions,
                       std::vector<double> &seconds)
{
    for (double &least : seconds) {
        const double start = seconds_on(clock);
        if (plan.rays.empty())
            world.step(SCENE_STEP_SECONDS);
        else
            world.cast(plan.rays, fractions);
        least = std::min(least, seconds_on(clock) - start);
    }
}

// The largest ratio of a step's time to the median of the steps around it. The first step is left out.
static double worst_spike(const std::vector<double> &seconds)
{
    const ptrdiff_t reach = 5, count = ptrdiff_t(seconds.size());
    double worst = 1;
    for (ptrdiff_t i = 1; i < count; i++) {
        std::vector<double> near(seconds.begin() + std::max<ptrdiff_t>(1, i - reach),
                                 seconds.begin() + std::min(count, i + reach + 1));
        std::sort(near.begin(), near.end());
        worst = std::max(worst, seconds[size_t(i)] / near[near.size() / 2]);
    }
    return worst;
}

void run_race(const race_entry &entry, benchmark::State &timer)
{
    const auto &[course, runner, threads, options] = entry;
    const layout plan = plan_race(course, options);
    std::vector<float> fractions(plan.rays.size());
    std::vector<double> seconds(course.recipe.steps, INFINITY);
    std::unique_ptr<engine_world> world;
    std::map<std::string, double> stages;
    std::optional<double> megabytes; // of the first pass, since later ones find the heap as it left it
    double total = 0;

    const double megabytes_before = reset_peak_memory();
    while (timer.KeepRunning()) {
        world.reset();
        world = runner.open(plan, threads);
        for (uint32_t i = 0; i < course.untimed_steps; i++) world->step(SCENE_STEP_SECONDS);
        for (const auto &[stage, taken] : world->stage_seconds()) stages[stage] -= taken;
        time_steps(plan, *world, clock_for(entry), fractions, seconds);
        if (!megabytes) megabytes = peak_memory() - megabytes_before;
        for (const auto &[stage, taken] : world->stage_seconds()) stages[stage] += taken;
        total = std::accumulate(seconds.begin(), seconds.end(), 0.0);
        timer.SetIterationTime(total);
    }
    if (!world) return;

    const double to_ms_per_step = 1000 / double(seconds.size());
    if (plan.rays.empty())
        for (const auto &[stage, taken] : stages)
            timer.counters[stage + "_ms"] = taken * to_ms_per_step / double(timer.iterations());
    timer.counters["step_ms"] = total * to_ms_per_step;
    timer.counters["worst_ms"] = *std::max_element(seconds.begin(), seconds.end()) * 1000;
    timer.counters["bodies"] = double(plan.bodies.size() - 1);
    timer.counters["peak_mb"] = megabytes.value_or(0);
    timer.counters["spike"] = worst_spike(seconds);
    for (const error_measure *error : course.errors)
        timer.counters[std::string("error: ") + error->description] = error->measure(plan, *world);
    if (options.lists_steps)
        for (size_t i = 0; i < seconds.size(); i++) timer.counters["ms at " + std::to_string(i)] = seconds[i] * 1000;
}
