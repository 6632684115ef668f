// What a race needs of an engine. Each keeps its own defaults, but sleep is as the layout says.
// Failures are thrown.
#ifndef CAROM_BENCH_RACE_ENGINE_H
#define CAROM_BENCH_RACE_ENGINE_H

#include "layout.h"

#include <functional>
#include <map>
#include <memory>
#include <string>

struct body_state {
    carom_vec3 position;
    carom_quat rotation;
    carom_vec3 velocity;
};

// Upright capsules of 1.8 m and 80 kg, which climb steps of 0.35 m and slopes of 0.8 rad, and push with 500 N.
struct engine_crowd {
    static constexpr float RADIUS = 0.3f, HALF_HEIGHT = 0.6f;

    engine_crowd() = default;
    engine_crowd(const engine_crowd &) = delete;
    engine_crowd &operator=(const engine_crowd &) = delete;
    virtual ~engine_crowd() = default;

    // Takes a horizontal velocity for each.
    virtual void move(const std::vector<carom_vec3> &velocities, float dt) = 0;
    virtual carom_vec3 centre(size_t character) const = 0;
    virtual bool is_standing(size_t character) const = 0;
};

// Cars with the wheels that carom_car_wheels gives for these sizes: all driven, with anti-roll bars and an automatic.
struct engine_cars {
    static constexpr float TRACK = 1.6f, WHEELBASE = 2.7f, WHEEL_HEIGHT = -0.15f;

    engine_cars() = default;
    engine_cars(const engine_cars &) = delete;
    engine_cars &operator=(const engine_cars &) = delete;
    virtual ~engine_cars() = default;

    virtual void drive(size_t car, float throttle, float brake, float steer) = 0;
    virtual int touching_wheels(size_t car) const = 0;
};

struct engine_world {
    engine_world() = default;
    engine_world(const engine_world &) = delete;
    engine_world &operator=(const engine_world &) = delete;
    virtual ~engine_world() = default;

    virtual void step(float dt) = 0;
    // Each ray's closest hit, as a fraction of its length; 1 for a miss.
    virtual void cast(const std::vector<carom_ray> &rays, std::vector<float> &fractions) = 0;
    virtual body_state state(size_t body) const = 0;
    // The seconds that each stage has taken so far, if the engine reports them.
    virtual std::map<std::string, double> stage_seconds() const { return {}; }
    // Null if the engine has no such characters. Those without bodies are unseen by each other and by the world.
    virtual std::unique_ptr<engine_crowd> add_crowd(const std::vector<carom_vec3> & /*centres*/, bool /*has_bodies*/)
    {
        return nullptr;
    }
    // Puts wheels on these bodies. Null if the engine has no such vehicles.
    virtual std::unique_ptr<engine_cars> add_cars(const std::vector<size_t> & /*chassis*/, bool /*has_ray_wheels*/)
    {
        return nullptr;
    }
};

struct engine {
    std::string name, description;
    bool is_planar;
    std::function<std::unique_ptr<engine_world>(const layout &, uint32_t threads)> open;
};

inline std::string version_text(int major, int minor, int patch)
{
    return std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(patch);
}

engine carom_engine(carom_backend backend);
engine box3d_engine();
engine jolt_engine();
engine box2d_engine();

#endif
