// carom_crowd: 1,000 characters walk through a level on one thread, in each engine that has a character controller.
//
// The engines take each frame in turn, so that they share the machine's noise. A frame's cost is its least CPU time
// over the runs. The last columns show that each did the same job.
#include "engine.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <stdexcept>

namespace
{

// The level is a grid of plots. Each has a flight of stairs, a hut, three props and ten characters.
constexpr int PLOTS = 10, CHARACTERS_A_PLOT = 10, WARM_UP_FRAMES = 60, FRAMES = 600, RUNS = 3;
constexpr float PLOT_SIZE = 14, SPEED = 3, DT = 1.0f / 60;

float ground_height(float x, float z) { return 0.5f * std::sin(0.21f * x) * std::cos(0.17f * z); }

void add_plot(layout &level, float x, float z)
{
    const auto over_ground = [&](float dx, float height, float dz) {
        return carom_vec3{x + dx, ground_height(x + dx, z + dz) + height, z + dz};
    };
    for (int step = 0; step < 5; step++) {
        const float half = 2.2f - 0.3f * float(step);
        add_body(level, box_shape(half, 0.5f, half), over_ground(4, 0.17f * float(step) - 0.45f, 4));
    }
    add_body(level, box_shape(1, 2, 1.5f), over_ground(10.5f, 1, 4));
    add_body(level, box_shape(0.4f, 0.4f, 0.4f), over_ground(3, 0.5f, 12), 30);
    add_body(level, box_shape(0.25f, 0.25f, 0.25f), over_ground(7, 0.35f, 12), 5);
    add_body(level, box_shape(0.5f, 0.05f, 0.2f), over_ground(11, 0.15f, 12), 2);
    for (int i = 0; i < CHARACTERS_A_PLOT; i++) level.characters.push_back(over_ground(1.4f * float(i), 1, 9));
}

layout build_level()
{
    layout level = empty_layout();
    add_body(level, grid_mesh(uint32_t(PLOTS * PLOT_SIZE) + 40, 1, -20, ground_height), {});
    for (int row = 0; row < PLOTS; row++)
        for (int column = 0; column < PLOTS; column++)
            add_plot(level, PLOT_SIZE * float(column), PLOT_SIZE * float(row));
    return level;
}

// Each walks round a circle of its own, 4 to 9 m in radius.
std::vector<carom_vec3> velocities_at(int frame, size_t count)
{
    std::vector<carom_vec3> velocities;
    for (size_t i = 0; i < count; i++) {
        const float radius = float(4 + i % 6) * (i % 7 < 3 ? -1.0f : 1.0f);
        const float heading = 2.4f * float(i) + SPEED * DT * float(frame) / radius;
        velocities.push_back({SPEED * std::cos(heading), 0, SPEED * std::sin(heading)});
    }
    return velocities;
}

double cpu_milliseconds() { return 1e3 * double(std::clock()) / CLOCKS_PER_SEC; }

struct entrant {
    std::string name;
    engine maker;
    bool has_bodies;
    std::unique_ptr<engine_world> world{};
    std::unique_ptr<engine_crowd> crowd{};
    std::vector<double> moves = std::vector<double>(FRAMES, INFINITY), totals = moves;
    double metres = 0, standing = 0;
};

void play_frame(entrant &e, int frame, const std::vector<carom_vec3> &velocities)
{
    std::vector<carom_vec3> before(velocities.size());
    for (size_t i = 0; i < before.size(); i++) before[i] = e.crowd->centre(i);
    const double start = cpu_milliseconds();
    e.crowd->move(velocities, DT);
    const double moved = cpu_milliseconds();
    e.world->step(DT);
    const double stepped = cpu_milliseconds();
    if (frame < 0) return;
    e.moves[size_t(frame)] = std::min(e.moves[size_t(frame)], moved - start);
    e.totals[size_t(frame)] = std::min(e.totals[size_t(frame)], stepped - start);
    for (size_t i = 0; i < before.size(); i++) {
        const carom_vec3 now = e.crowd->centre(i);
        e.metres += std::hypot(now.x - before[i].x, now.z - before[i].z);
        e.standing += e.crowd->is_standing(i);
    }
}

void race(std::vector<entrant> &entrants, const layout &level)
{
    for (entrant &e : entrants) {
        e.world = e.maker.open(level, 1);
        e.crowd = e.world->add_crowd(level.characters, e.has_bodies);
    }
    for (int frame = -WARM_UP_FRAMES; frame < FRAMES; frame++) {
        const std::vector<carom_vec3> velocities = velocities_at(frame, level.characters.size());
        for (entrant &e : entrants) play_frame(e, frame, velocities);
    }
    for (entrant &e : entrants) e.crowd.reset();
}

double mean(const std::vector<double> &times) { return std::accumulate(times.begin(), times.end(), 0.0) / FRAMES; }

} // namespace

// An argument names the only entrant to run, for a profiler.
int main(int argc, char **argv)
try {
    std::vector<entrant> entrants;
    const auto enter = [&](const std::string &name, const engine &maker, bool has_bodies) {
        if (argc < 2 || name == argv[1]) entrants.push_back({name, maker, has_bodies});
    };
    enter("carom", carom_engine(CAROM_BACKEND_AUTO), true);
#ifdef WITH_JOLT
    enter("jolt", jolt_engine(), true);
    enter("jolt_no_bodies", jolt_engine(), false);
#endif
    if (entrants.empty()) throw std::runtime_error(std::string("there is no entrant called ") + argv[1]);
    const layout level = build_level();
    for (int run = 0; run < RUNS; run++) race(entrants, level);

    const double samples = double(level.characters.size()) * FRAMES * RUNS;
    std::printf("%-16s %10s %16s %10s %12s %12s\n", "", "moves, ms", "with step, ms", "worst, ms", "speed, m/s",
                "standing, %");
    for (const entrant &e : entrants)
        std::printf("%-16s %10.2f %16.2f %10.2f %12.2f %12.1f\n", e.name.c_str(), mean(e.moves), mean(e.totals),
                    *std::max_element(e.totals.begin(), e.totals.end()), e.metres / samples / DT,
                    100 * e.standing / samples);
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "carom_crowd: %s\n", error.what());
    return 1;
}
