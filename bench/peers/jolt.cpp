// The Jolt adapter.
#include "race/engine.h"

// Before any other of Jolt's headers.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>
#include <optional>
#include <stdexcept>

namespace
{

// Jolt's buffers do not grow. A race that fills one fails.
constexpr uint32_t PAIRS_A_BODY = 12, CONTACTS_A_BODY = 6, SCRATCH_BYTES_A_BODY = 8192, SPARE_BODIES = 64;

enum : uint8_t { STILL, MOVING, LAYERS };

JPH::Vec3 to_peer(carom_vec3 v) { return {v.x, v.y, v.z}; }
JPH::Vec3 to_peer(carom_pos p) { return {float(p.x), float(p.y), float(p.z)}; }
JPH::Quat to_peer(carom_quat q) { return {q.x, q.y, q.z, q.w}; }
carom_vec3 from_peer(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

JPH::ShapeRefC create(const JPH::ShapeSettings &settings)
{
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) throw std::runtime_error(result.GetError().c_str());
    return result.Get().GetPtr();
}

JPH::ShapeRefC make_shape(const layout_shape &shape)
{
    switch (shape.kind) {
    case CAROM_SHAPE_SPHERE: return create(JPH::SphereShapeSettings(shape.radius));
    case CAROM_SHAPE_CAPSULE: return create(JPH::CapsuleShapeSettings(shape.half_height, shape.radius));
    case CAROM_SHAPE_CYLINDER: return create(JPH::CylinderShapeSettings(shape.half_height, shape.radius));
    case CAROM_SHAPE_BOX: return create(JPH::BoxShapeSettings(to_peer(shape.half_extents)));
    case CAROM_SHAPE_HULL: {
        JPH::Array<JPH::Vec3> points;
        for (const carom_vec3 point : shape.points) points.push_back(to_peer(point));
        return create(JPH::ConvexHullShapeSettings(points));
    }
    default: break;
    }
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    for (const carom_vec3 p : shape.points) vertices.emplace_back(p.x, p.y, p.z);
    for (size_t i = 0; i < shape.indices.size(); i += 3)
        triangles.emplace_back(shape.indices[i], shape.indices[i + 1], shape.indices[i + 2], 0);
    return create(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)));
}

// Bodies with the same parts share a compound, as a game's would. The key holds each part's shape and pose.
using compound_cache = std::map<std::vector<double>, JPH::ShapeRefC>;

JPH::ShapeRefC shape_of(const layout_body &body, const std::vector<JPH::ShapeRefC> &shapes, compound_cache &compounds)
{
    if (body.colliders.size() == 1 && !is_offset(body.colliders[0])) return shapes[body.colliders[0].shape];
    JPH::StaticCompoundShapeSettings compound;
    std::vector<double> key;
    for (const layout_collider &collider : body.colliders) {
        const carom_vec3 p = collider.def.position;
        const carom_quat q = collider.def.rotation;
        compound.AddShape(to_peer(p), to_peer(q), shapes[collider.shape].GetPtr());
        key.insert(key.end(), {double(collider.shape), p.x, p.y, p.z, q.x, q.y, q.z, q.w});
    }
    JPH::ShapeRefC &shared = compounds[key];
    if (!shared) shared = create(compound);
    return shared;
}

JPH::BodyCreationSettings to_peer(const layout_body &body, const JPH::Shape *shape)
{
    const carom_body_def &def = body.def;
    const JPH::EMotionType motion = def.motion == CAROM_DYNAMIC  ? JPH::EMotionType::Dynamic
                                    : def.motion == CAROM_STATIC ? JPH::EMotionType::Static
                                                                 : JPH::EMotionType::Kinematic;
    JPH::BodyCreationSettings settings(shape, to_peer(def.position), to_peer(def.rotation), motion,
                                       def.motion == CAROM_STATIC ? STILL : MOVING);
    settings.mLinearVelocity = to_peer(def.linear_velocity);
    settings.mAngularVelocity = to_peer(def.angular_velocity);
    if (body.is_fast) settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mLinearDamping = def.linear_damping;
    settings.mAngularDamping = def.angular_damping;
    settings.mFriction = body.colliders[0].def.friction;
    settings.mRestitution = body.colliders[0].def.restitution;
    // Jolt's bits for degrees of freedom are in the order of Carom's for locks.
    static_assert(uint32_t(JPH::EAllowedDOFs::Plane2D) == (uint32_t(JPH::EAllowedDOFs::All) ^ CAROM_LOCK_TO_XY_PLANE));
    settings.mAllowedDOFs = JPH::EAllowedDOFs(uint32_t(JPH::EAllowedDOFs::All) ^ def.locks);
    if (def.motion == CAROM_DYNAMIC) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = body.mass;
    }
    return settings;
}

JPH::RMat44 in_world(const JPH::Body &body, const layout_frame &frame)
{
    return body.GetWorldTransform() *
           JPH::Mat44::sRotationTranslation(to_peer(frame.rotation), to_peer(frame.position));
}

JPH::Constraint *make_hinge(const layout_joint &joint, JPH::Body &a, JPH::Body &b)
{
    const JPH::RMat44 on_a = in_world(a, joint.a), on_b = in_world(b, joint.b);
    JPH::HingeConstraintSettings settings;
    settings.mPoint1 = on_a.GetTranslation();
    settings.mPoint2 = on_b.GetTranslation();
    settings.mHingeAxis1 = on_a.GetAxisZ();
    settings.mHingeAxis2 = on_b.GetAxisZ();
    settings.mNormalAxis1 = on_a.GetAxisX();
    settings.mNormalAxis2 = on_b.GetAxisX();
    settings.mLimitsMin = std::max(joint.lower, -JPH::JPH_PI);
    settings.mLimitsMax = std::min(joint.upper, JPH::JPH_PI);
    settings.mMaxFrictionTorque = joint.friction;
    settings.mMotorSettings.SetTorqueLimit(joint.motor_torque);
    auto *const hinge = static_cast<JPH::HingeConstraint *>(settings.Create(a, b));
    hinge->SetTargetAngularVelocity(joint.motor_speed);
    if (joint.motor_torque > 0) hinge->SetMotorState(JPH::EMotorState::Velocity);
    return hinge;
}

// A free one is a point constraint, which is cheaper.
JPH::Constraint *make_ball_joint(const layout_joint &joint, JPH::Body &a, JPH::Body &b)
{
    const JPH::RMat44 on_a = in_world(a, joint.a), on_b = in_world(b, joint.b);
    if (!has_angle_limit(joint) && !has_swing_limit(joint) && joint.friction == 0) {
        JPH::PointConstraintSettings settings;
        settings.mPoint1 = on_a.GetTranslation();
        settings.mPoint2 = on_b.GetTranslation();
        return settings.Create(a, b);
    }
    JPH::SwingTwistConstraintSettings settings;
    settings.mPosition1 = on_a.GetTranslation();
    settings.mPosition2 = on_b.GetTranslation();
    settings.mTwistAxis1 = on_a.GetAxisX();
    settings.mTwistAxis2 = on_b.GetAxisX();
    settings.mPlaneAxis1 = on_a.GetAxisY();
    settings.mPlaneAxis2 = on_b.GetAxisY();
    settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = std::min(joint.max_swing, JPH::JPH_PI);
    settings.mTwistMinAngle = std::max(joint.lower, -JPH::JPH_PI);
    settings.mTwistMaxAngle = std::min(joint.upper, JPH::JPH_PI);
    settings.mMaxFrictionTorque = joint.friction;
    return settings.Create(a, b);
}

// Joined bodies do not collide. A body's subgroup is its number in the layout.
struct joint_filter final : JPH::GroupFilter {
    std::vector<std::vector<size_t>> joined;

    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override
    {
        const std::vector<size_t> &others = joined[a.GetSubGroupID()];
        return std::find(others.begin(), others.end(), b.GetSubGroupID()) == others.end();
    }
};

// Characters meet each other through their inner bodies. That uses the broad phase, where Jolt's
// CharacterVsCharacterCollisionSimple would test every pair.
class crowd final : public engine_crowd
{
  public:
    crowd(JPH::PhysicsSystem &in, JPH::TempAllocator &memory, const std::vector<carom_vec3> &centres, bool has_bodies)
        : system(in), scratch(memory)
    {
        JPH::CharacterVirtualSettings settings;
        settings.mShape = create(JPH::CapsuleShapeSettings(HALF_HEIGHT, RADIUS));
        settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), HALF_HEIGHT);
        settings.mMaxSlopeAngle = 0.8f;
        settings.mMass = 80;
        settings.mMaxStrength = 500;
        settings.mInnerBodyShape = has_bodies ? settings.mShape : nullptr;
        settings.mInnerBodyLayer = MOVING;
        steps.mWalkStairsStepUp = {0, 0.35f, 0};
        steps.mStickToFloorStepDown = {0, -0.35f, 0};
        for (const carom_vec3 at : centres)
            characters.emplace_back(new JPH::CharacterVirtual(&settings, to_peer(at), JPH::Quat::sIdentity(), &system));
        system.OptimizeBroadPhase();
    }

    void move(const std::vector<carom_vec3> &velocities, float dt) override
    {
        const JPH::Vec3 gravity = system.GetGravity();
        const auto tree_filter = system.GetDefaultBroadPhaseLayerFilter(MOVING);
        const auto layer_filter = system.GetDefaultLayerFilter(MOVING);
        for (size_t i = 0; i < characters.size(); i++) {
            JPH::CharacterVirtual &character = *characters[i];
            const JPH::Vec3 carried =
                is_standing(i) ? character.GetGroundVelocity() : JPH::Vec3(0, character.GetLinearVelocity().GetY(), 0);
            character.SetLinearVelocity(to_peer(velocities[i]) + carried + gravity * dt);
            character.ExtendedUpdate(dt, gravity, steps, tree_filter, layer_filter, {}, {}, scratch);
        }
    }

    carom_vec3 centre(size_t character) const override { return from_peer(characters[character]->GetPosition()); }

    bool is_standing(size_t character) const override
    {
        return characters[character]->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    }

  private:
    JPH::PhysicsSystem &system;
    JPH::TempAllocator &scratch;
    JPH::CharacterVirtual::ExtendedUpdateSettings steps;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters;
};

// The sizes, springs, steering and engine are those of Carom's default car, and the rest is on Jolt's defaults.
JPH::VehicleConstraintSettings car_settings()
{
    carom_wheel_def wheels[4];
    carom_car_wheels(engine_cars::TRACK, engine_cars::WHEELBASE, engine_cars::WHEEL_HEIGHT, wheels);
    const carom_vehicle_def def = carom_vehicle_def_default();
    JPH::VehicleConstraintSettings settings;
    for (const carom_wheel_def &from : wheels) {
        const JPH::Ref<JPH::WheelSettingsWV> wheel = new JPH::WheelSettingsWV;
        wheel->mPosition = to_peer(from.position);
        wheel->mRadius = from.radius;
        wheel->mWidth = from.width;
        wheel->mSuspensionMinLength = 0;
        wheel->mSuspensionMaxLength = from.travel;
        wheel->mSuspensionSpring.mFrequency = from.frequency;
        wheel->mSuspensionSpring.mDamping = from.damping_ratio;
        wheel->mMaxSteerAngle = from.steering * def.max_steer_angle;
        settings.mWheels.emplace_back(wheel.GetPtr());
    }
    const JPH::Ref<JPH::WheeledVehicleControllerSettings> controller = new JPH::WheeledVehicleControllerSettings;
    controller->mEngine.mMaxTorque = def.engine.max_torque;
    for (const int left : {0, 2}) {
        JPH::VehicleDifferentialSettings &differential = controller->mDifferentials.emplace_back();
        JPH::VehicleAntiRollBar &bar = settings.mAntiRollBars.emplace_back();
        differential.mLeftWheel = bar.mLeftWheel = left;
        differential.mRightWheel = bar.mRightWheel = left + 1;
        differential.mEngineTorqueRatio = 0.5f;
    }
    settings.mController = controller;
    return settings;
}

// A cylinder whose convex radius is half its width has the shape of Carom's wheel.
class cars final : public engine_cars
{
  public:
    cars(JPH::PhysicsSystem &in, bool has_ray_wheels) : system(in)
    {
        if (has_ray_wheels)
            tester = new JPH::VehicleCollisionTesterRay(MOVING);
        else
            tester = new JPH::VehicleCollisionTesterCastCylinder(MOVING, 1);
    }

    ~cars() override
    {
        for (const JPH::Ref<JPH::VehicleConstraint> &vehicle : vehicles) system.RemoveStepListener(vehicle);
    }

    void add(JPH::Body &chassis)
    {
        JPH::VehicleConstraint *const vehicle =
            vehicles.emplace_back(new JPH::VehicleConstraint(chassis, car_settings()));
        vehicle->SetVehicleCollisionTester(tester);
        system.AddConstraint(vehicle);
        system.AddStepListener(vehicle);
    }

    void drive(size_t car, float throttle, float brake, float steer) override
    {
        static_cast<JPH::WheeledVehicleController *>(vehicles[car]->GetController())
            ->SetDriverInput(throttle, steer, brake, 0);
    }

    int touching_wheels(size_t car) const override
    {
        int count = 0;
        for (const JPH::Wheel *wheel : vehicles[car]->GetWheels()) count += wheel->GetSuspensionLambda() > 0;
        return count;
    }

  private:
    JPH::PhysicsSystem &system;
    JPH::Ref<JPH::VehicleCollisionTester> tester;
    std::vector<JPH::Ref<JPH::VehicleConstraint>> vehicles;
};

class world final : public engine_world
{
  public:
    world(const layout &plan, uint32_t threads)
        : room(uint32_t(plan.bodies.size() + plan.characters.size()) + SPARE_BODIES),
          scratch(size_t(room) * SCRATCH_BYTES_A_BODY + (1 << 24)),
          jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, int(threads) - 1)
    {
        pairs.EnableCollision(MOVING, STILL);
        pairs.EnableCollision(MOVING, MOVING);
        for (const uint8_t layer : {STILL, MOVING})
            trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
        tree_filter.emplace(trees, LAYERS, pairs, LAYERS);
        system.Init(room, 0, room * PAIRS_A_BODY, room * CONTACTS_A_BODY, trees, *tree_filter, pairs);
        JPH::PhysicsSettings settings;
        settings.mAllowSleeping = plan.allows_sleep;
        settings.mMinVelocityForRestitution = plan.bounce_threshold;
        system.SetPhysicsSettings(settings);
        system.SetGravity(to_peer(plan.gravity));
        add_bodies(plan);
        if (!plan.joints.empty()) add_joints(plan);
        system.OptimizeBroadPhase();
    }

    void step(float dt) override
    {
        if (system.Update(dt, 1, &scratch, &jobs) != JPH::EPhysicsUpdateError::None)
            throw std::runtime_error("Jolt dropped contacts: its buffers in the adapter are too small");
    }

    void cast(const std::vector<carom_ray> &rays, std::vector<float> &fractions) override
    {
        const JPH::NarrowPhaseQuery &query = system.GetNarrowPhaseQueryNoLock();
        for (size_t i = 0; i < rays.size(); i++) {
            JPH::RayCastResult hit;
            const JPH::RRayCast ray(to_peer(rays[i].origin), to_peer(rays[i].translation));
            fractions[i] = query.CastRay(ray, hit) ? hit.mFraction : 1;
        }
    }

    body_state state(size_t body) const override
    {
        const JPH::Quat q = bodies[body]->GetRotation();
        return {from_peer(bodies[body]->GetPosition()),
                {q.GetX(), q.GetY(), q.GetZ(), q.GetW()},
                from_peer(bodies[body]->GetLinearVelocity())};
    }

    std::unique_ptr<engine_crowd> add_crowd(const std::vector<carom_vec3> &centres, bool has_bodies) override
    {
        return std::make_unique<crowd>(system, scratch, centres, has_bodies);
    }

    std::unique_ptr<engine_cars> add_cars(const std::vector<size_t> &chassis, bool has_ray_wheels) override
    {
        auto added = std::make_unique<cars>(system, has_ray_wheels);
        for (const size_t body : chassis) added->add(*bodies[body]);
        return added;
    }

  private:
    void add_bodies(const layout &plan)
    {
        std::vector<JPH::ShapeRefC> shapes;
        for (const layout_shape &shape : plan.shapes) shapes.push_back(make_shape(shape));
        JPH::BodyInterface &store = system.GetBodyInterfaceNoLock();
        std::vector<JPH::BodyID> ids;
        compound_cache compounds;
        bodies.push_back(&JPH::Body::sFixedToWorld);
        for (size_t i = 1; i < plan.bodies.size(); i++) {
            bodies.push_back(store.CreateBody(to_peer(plan.bodies[i], shape_of(plan.bodies[i], shapes, compounds))));
            ids.push_back(bodies.back()->GetID());
        }
        const int count = int(ids.size());
        store.AddBodiesFinalize(ids.data(), count, store.AddBodiesPrepare(ids.data(), count),
                                JPH::EActivation::Activate);
    }

    void add_joints(const layout &plan)
    {
        const JPH::Ref<joint_filter> filter = new joint_filter;
        filter->joined.resize(bodies.size());
        for (size_t i = 1; i < bodies.size(); i++)
            bodies[i]->SetCollisionGroup(JPH::CollisionGroup(filter, 0, uint32_t(i)));
        for (const layout_joint &joint : plan.joints) {
            const size_t a = joint.a.body, b = joint.b.body;
            system.AddConstraint((joint.is_hinge ? make_hinge : make_ball_joint)(joint, *bodies[a], *bodies[b]));
            filter->joined[a].push_back(b);
            filter->joined[b].push_back(a);
        }
    }

    const uint32_t room;
    JPH::TempAllocatorImpl scratch;
    JPH::JobSystemThreadPool jobs;
    JPH::ObjectLayerPairFilterTable pairs{LAYERS};
    JPH::BroadPhaseLayerInterfaceTable trees{LAYERS, LAYERS};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter;
    JPH::PhysicsSystem system;
    std::vector<JPH::Body *> bodies;
};

std::unique_ptr<engine_world> open_world(const layout &plan, uint32_t threads)
{
    if (!JPH::VerifyJoltVersionID()) throw std::runtime_error("Jolt is not a Distribution build on its defaults");
    if (!JPH::Factory::sInstance) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return std::make_unique<world>(plan, threads);
}

} // namespace

engine jolt_engine()
{
    const JPH::PhysicsSettings settings;
    return {"jolt",
            "Jolt " + version_text(JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH) + ", " +
                std::to_string(settings.mNumVelocitySteps) + " velocity and " +
                std::to_string(settings.mNumPositionSteps) + " position iterations",
            false, open_world};
}
