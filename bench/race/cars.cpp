// carom_cars: 500 cars circle on hills, in each engine that has vehicles.
//
// The engines take each step in turn, so that they share the machine's noise. A step's cost is its least time over the
// runs, and includes setting the controls. The last columns show that each did the same job.
#include "engine.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <stdexcept>

namespace
{

// Each car has a plot of its own, so no two meet.
constexpr int COLUMNS = 25, ROWS = 20, WARM_UP_STEPS = 120, STEPS = 480, RUNS = 3;
constexpr float PLOT_SIZE = 30, CELL_SIZE = 2, SPEED = 6, DT = 1.0f / 60;

float ground_height(float x, float z)
{
    return 1.5f * std::sin(0.11f * x) * std::cos(0.13f * z) + 0.1f * std::sin(0.7f * x + 0.5f * z);
}

layout build_hills()
{
    layout hills = empty_layout();
    add_body(hills,
             grid_mesh(uint32_t((COLUMNS + 2) * PLOT_SIZE / CELL_SIZE), CELL_SIZE, -1.5f * PLOT_SIZE, ground_height),
             {});
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const float x = PLOT_SIZE * float(column), z = PLOT_SIZE * float(row);
            hills.chassis.push_back(hills.bodies.size());
            add_body(hills, box_shape(0.85f, 0.25f, 2.1f), {x, ground_height(x, z) + 1.2f, z}, 1500);
        }
    }
    return hills;
}

struct entrant {
    std::string name;
    engine maker;
    bool has_ray_wheels;
    std::unique_ptr<engine_world> world{};
    std::unique_ptr<engine_cars> cars{};
    std::vector<double> times = std::vector<double>(STEPS, INFINITY);
    double speeds = 0, touching = 0;
};

float speed_of(const entrant &e, size_t body)
{
    const carom_vec3 v = e.world->state(body).velocity;
    return std::hypot(v.x, v.y, v.z);
}

void play_step(entrant &e, int step, const layout &hills)
{
    std::vector<float> pedals;
    for (const size_t body : hills.chassis) pedals.push_back(std::clamp(SPEED - speed_of(e, body), -1.0f, 1.0f));
    const auto start = std::chrono::steady_clock::now();
    for (size_t i = 0; i < pedals.size(); i++)
        e.cars->drive(i, std::max(pedals[i], 0.0f), std::max(-pedals[i], 0.0f), 0.6f + 0.1f * float(i % 4));
    e.world->step(DT);
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    if (step < 0) return;
    e.times[size_t(step)] = std::min(e.times[size_t(step)], taken.count());
    for (size_t i = 0; i < pedals.size(); i++) {
        e.speeds += speed_of(e, hills.chassis[i]);
        e.touching += e.cars->touching_wheels(i) / 4.0;
    }
}

void race(std::vector<entrant> &entrants, const layout &hills, uint32_t threads)
{
    for (entrant &e : entrants) {
        e.world = e.maker.open(hills, threads);
        e.cars = e.world->add_cars(hills.chassis, e.has_ray_wheels);
    }
    for (int step = -WARM_UP_STEPS; step < STEPS; step++)
        for (entrant &e : entrants) play_step(e, step, hills);
    for (entrant &e : entrants) e.cars.reset();
}

} // namespace

// The first argument is the number of threads. A second names the only entrant to run, for a profiler.
int main(int argc, char **argv)
try {
    std::vector<entrant> entrants;
    const auto enter = [&](const std::string &name, const engine &maker, bool has_ray_wheels) {
        if (argc < 3 || name == argv[2]) entrants.push_back({name, maker, has_ray_wheels});
    };
    enter("carom", carom_engine(CAROM_BACKEND_AUTO), false);
#ifdef WITH_JOLT
    enter("jolt", jolt_engine(), false);
    enter("jolt_rays", jolt_engine(), true);
#endif
    if (entrants.empty()) throw std::runtime_error(std::string("there is no entrant called ") + argv[2]);
    const layout hills = build_hills();
    for (int run = 0; run < RUNS; run++) race(entrants, hills, argc > 1 ? uint32_t(std::stoul(argv[1])) : 1);

    const double samples = double(hills.chassis.size()) * STEPS * RUNS;
    std::printf("%-12s %10s %10s %12s %20s\n", "", "step, ms", "worst, ms", "speed, m/s", "wheels touching, %");
    for (const entrant &e : entrants)
        std::printf("%-12s %10.2f %10.2f %12.2f %20.1f\n", e.name.c_str(),
                    std::accumulate(e.times.begin(), e.times.end(), 0.0) / STEPS,
                    *std::max_element(e.times.begin(), e.times.end()), e.speeds / samples, 100 * e.touching / samples);
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "carom_cars: %s\n", error.what());
    return 1;
}
