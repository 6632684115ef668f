// Carom builds from the layout as the peers do, so that it has the same triangles and its shapes count as memory.
#include "engine.h"

#include <algorithm>
#include <array>

namespace
{

using owned_shape = std::unique_ptr<carom_shape, void (*)(carom_shape *)>;

carom_status create_shape(const layout_shape &from, carom_shape **shape)
{
    switch (from.kind) {
    case CAROM_SHAPE_SPHERE: return carom_shape_create_sphere(nullptr, from.radius, shape);
    case CAROM_SHAPE_CAPSULE: return carom_shape_create_capsule(nullptr, from.radius, from.half_height, shape);
    case CAROM_SHAPE_CYLINDER: return carom_shape_create_cylinder(nullptr, from.radius, from.half_height, shape);
    case CAROM_SHAPE_BOX: return carom_shape_create_box(nullptr, from.half_extents, shape);
    case CAROM_SHAPE_HULL: return carom_shape_create_hull(nullptr, from.points.data(), from.points.size(), shape);
    default: break;
    }
    carom_mesh_def def = carom_mesh_def_default();
    def.vertices = from.points.data();
    def.vertex_count = from.points.size();
    def.indices = from.indices.data();
    def.triangle_count = from.indices.size() / 3;
    return carom_shape_create_mesh(nullptr, &def, shape);
}

class crowd final : public engine_crowd
{
  public:
    crowd(carom_world *in, const std::vector<carom_vec3> &centres) : owner(in)
    {
        carom_shape *created = nullptr;
        require(carom_shape_create_capsule(nullptr, RADIUS, HALF_HEIGHT, &created));
        capsule.reset(created);
        def.shape = created;
        for (const carom_vec3 at : centres) {
            movers.push_back(carom_mover_default());
            movers.back().position = {at.x, at.y, at.z};
        }
    }

    void move(const std::vector<carom_vec3> &velocities, float dt) override
    {
        for (size_t i = 0; i < movers.size(); i++)
            movers[i].velocity = {velocities[i].x, movers[i].velocity.y, velocities[i].z};
        require(carom_mover_move_many(owner, &def, movers.data(), movers.size(), dt));
    }

    carom_vec3 centre(size_t character) const override
    {
        const carom_pos p = movers[character].position;
        return {float(p.x), float(p.y), float(p.z)};
    }

    bool is_standing(size_t character) const override { return movers[character].footing == CAROM_STANDING; }

  private:
    carom_world *owner;
    owned_shape capsule{nullptr, carom_shape_release};
    carom_mover_def def = carom_mover_def_default();
    std::vector<carom_mover> movers;
};

class cars final : public engine_cars
{
  public:
    explicit cars(carom_world *in) : owner(in) {}

    void add(carom_body_id chassis)
    {
        std::array<carom_wheel_def, 4> wheels;
        carom_car_wheels(TRACK, WHEELBASE, WHEEL_HEIGHT, wheels.data());
        carom_vehicle_def def = carom_vehicle_def_default();
        def.chassis = chassis;
        require(carom_vehicle_create(owner, &def, wheels.data(), wheels.size(), &vehicles.emplace_back()));
    }

    void drive(size_t car, float throttle, float brake, float steer) override
    {
        carom_vehicle_input input = carom_vehicle_input_default();
        input.throttle = throttle;
        input.brake = brake;
        input.steer = steer;
        require(carom_vehicle_set_input(owner, vehicles[car], &input));
    }

    int touching_wheels(size_t car) const override
    {
        int count = 0;
        for (uint32_t i = 0; i < 4; i++) {
            carom_wheel_state wheel;
            require(carom_vehicle_get_wheel_state(owner, vehicles[car], i, &wheel));
            count += wheel.load > 0;
        }
        return count;
    }

  private:
    carom_world *owner;
    std::vector<carom_vehicle_id> vehicles;
};

class world final : public engine_world
{
  public:
    world(const layout &plan, uint32_t threads, carom_backend backend) : rays_per_call(plan.rays_per_call)
    {
        carom_world_def def = carom_world_def_default();
        def.gravity = plan.gravity;
        def.backend = backend;
        def.thread_count = threads;
        def.enable_sleep = plan.allows_sleep;
        carom_world *created = nullptr;
        require(carom_world_create(&def, &created));
        handle.reset(created);
        add_bodies(plan);
        for (const layout_joint &joint : plan.joints) joint.is_hinge ? add_hinge(joint) : add_ball_joint(joint);
    }

    void step(float dt) override
    {
        carom_world_stats stats;
        require(carom_world_step(handle.get(), dt));
        require(carom_world_get_stats(handle.get(), &stats));
        sum.broad_phase_seconds += stats.broad_phase_seconds;
        sum.narrow_phase_seconds += stats.narrow_phase_seconds;
        sum.impact_seconds += stats.impact_seconds;
        sum.solver_seconds += stats.solver_seconds;
        sum.integrator_seconds += stats.integrator_seconds;
    }

    void cast(const std::vector<carom_ray> &rays, std::vector<float> &fractions) override
    {
        std::array<carom_ray_hit, 256> hits;
        const size_t batch = std::min(hits.size(), rays_per_call);
        for (size_t first = 0; first < rays.size(); first += batch) {
            const size_t count = std::min(batch, rays.size() - first);
            require(carom_world_cast_rays(handle.get(), &rays[first], count, nullptr, hits.data()));
            for (size_t i = 0; i < count; i++) fractions[first + i] = hits[i].fraction;
        }
    }

    body_state state(size_t body) const override
    {
        carom_body_state now;
        require(carom_body_get_state(handle.get(), bodies[body], &now));
        const carom_pos p = now.position;
        return {{float(p.x), float(p.y), float(p.z)}, now.rotation, now.linear_velocity};
    }

    std::map<std::string, double> stage_seconds() const override
    {
        return {{"broad", sum.broad_phase_seconds},
                {"narrow", sum.narrow_phase_seconds},
                {"impact", sum.impact_seconds},
                {"solver", sum.solver_seconds},
                {"integrator", sum.integrator_seconds}};
    }

    std::unique_ptr<engine_crowd> add_crowd(const std::vector<carom_vec3> &centres, bool has_bodies) override
    {
        return has_bodies ? std::make_unique<crowd>(handle.get(), centres) : nullptr;
    }

    std::unique_ptr<engine_cars> add_cars(const std::vector<size_t> &chassis, bool has_ray_wheels) override
    {
        if (has_ray_wheels) return nullptr;
        auto added = std::make_unique<cars>(handle.get());
        for (const size_t body : chassis) added->add(bodies[body]);
        return added;
    }

  private:
    void add_bodies(const layout &plan)
    {
        std::vector<owned_shape> shapes;
        for (const layout_shape &from : plan.shapes) {
            carom_shape *shape = nullptr;
            require(create_shape(from, &shape));
            shapes.emplace_back(shape, carom_shape_release);
        }
        bodies.resize(plan.bodies.size());
        for (size_t i = 0; i < bodies.size(); i++) {
            require(carom_body_create(handle.get(), &plan.bodies[i].def, &bodies[i]));
            for (layout_collider collider : plan.bodies[i].colliders) {
                collider.def.shape = shapes[collider.shape].get();
                require(carom_collider_create(handle.get(), bodies[i], &collider.def, nullptr));
            }
        }
    }

    carom_joint_frame frame_of(const layout_frame &frame) const
    {
        return {bodies[frame.body], {frame.position.x, frame.position.y, frame.position.z}, frame.rotation};
    }

    void add_ball_joint(const layout_joint &joint)
    {
        carom_ball_joint_def def = carom_ball_joint_def_default();
        def.a = frame_of(joint.a);
        def.b = frame_of(joint.b);
        def.max_swing = joint.max_swing;
        def.lower_twist = joint.lower;
        def.upper_twist = joint.upper;
        def.friction = joint.friction;
        require(carom_joint_create_ball(handle.get(), &def, nullptr));
    }

    void add_hinge(const layout_joint &joint)
    {
        carom_hinge_joint_def def = carom_hinge_joint_def_default();
        def.a = frame_of(joint.a);
        def.b = frame_of(joint.b);
        def.lower = joint.lower;
        def.upper = joint.upper;
        def.friction = joint.friction;
        carom_joint_id hinge;
        require(carom_joint_create_hinge(handle.get(), &def, &hinge));
        if (joint.motor_torque == 0) return;
        carom_motor motor = carom_motor_default();
        motor.target_velocity = joint.motor_speed;
        motor.max_force = joint.motor_torque;
        require(carom_joint_set_motor(handle.get(), hinge, CAROM_ABOUT_Z, &motor));
    }

    const size_t rays_per_call;
    std::unique_ptr<carom_world, void (*)(carom_world *)> handle{nullptr, carom_world_destroy};
    std::vector<carom_body_id> bodies;
    carom_world_stats sum{};
};

} // namespace

engine carom_engine(carom_backend backend)
{
    return {carom_backend_name(backend), std::string("Carom ") + carom_version() + ", on its defaults", false,
            [=](const layout &plan, uint32_t threads) { return std::make_unique<world>(plan, threads, backend); }};
}
