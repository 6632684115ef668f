// The Box3D adapter.
#include "race/engine.h"

#include <box3d/box3d.h>
#include <cstdio>
#include <stdexcept>

namespace
{

constexpr int SUBSTEPS = 4;
constexpr int CYLINDER_SIDES = 12; // Box3D has no round cylinder

b3Vec3 to_peer(carom_vec3 v) { return {v.x, v.y, v.z}; }
b3Vec3 to_peer(carom_pos p) { return {float(p.x), float(p.y), float(p.z)}; }
b3Quat to_peer(carom_quat q) { return {{q.x, q.y, q.z}, q.w}; }

// What colliders are made from. A mesh must outlive the world.
struct geometry {
    std::unique_ptr<b3HullData, void (*)(b3HullData *)> hull{nullptr, b3DestroyHull};
    std::unique_ptr<b3MeshData, void (*)(b3MeshData *)> mesh{nullptr, b3DestroyMesh};
};

geometry make_geometry(const layout_shape &shape)
{
    std::vector<b3Vec3> points;
    for (const carom_vec3 point : shape.points) points.push_back(to_peer(point));
    geometry made;
    if (shape.kind == CAROM_SHAPE_HULL) {
        made.hull.reset(b3CreateHull(points.data(), int(points.size()), int(points.size())));
    } else if (shape.kind == CAROM_SHAPE_CYLINDER) {
        made.hull.reset(b3CreateCylinder(2 * shape.half_height, shape.radius, -shape.half_height, CYLINDER_SIDES));
    } else if (shape.kind == CAROM_SHAPE_MESH) {
        std::vector<int32_t> indices(shape.indices.begin(), shape.indices.end());
        b3MeshDef def{};
        def.vertices = points.data();
        def.vertexCount = int(points.size());
        def.indices = indices.data();
        def.triangleCount = int(indices.size() / 3);
        def.identifyEdges = true;
        made.mesh.reset(b3CreateMesh(&def, nullptr, 0));
    } else {
        return made;
    }
    if (!made.hull && !made.mesh) throw std::runtime_error("Box3D refused a shape");
    return made;
}

void attach(b3BodyId body, const layout_collider &collider, const layout_shape &shape, const geometry &made)
{
    b3ShapeDef def = b3DefaultShapeDef();
    def.density = collider.def.density;
    def.baseMaterial.friction = collider.def.friction;
    def.baseMaterial.restitution = collider.def.restitution;
    const b3Transform pose = {to_peer(collider.def.position), to_peer(collider.def.rotation)};
    if (made.hull && is_offset(collider)) {
        b3CreateTransformedHullShape(body, &def, made.hull.get(), pose, {1, 1, 1});
    } else if (made.hull) {
        b3CreateHullShape(body, &def, made.hull.get());
    } else if (made.mesh) {
        b3CreateMeshShape(body, &def, made.mesh.get(), {1, 1, 1});
    } else if (shape.kind == CAROM_SHAPE_BOX) {
        const carom_vec3 half = shape.half_extents;
        const b3BoxHull box = b3MakeTransformedBoxHull(half.x, half.y, half.z, pose);
        b3CreateHullShape(body, &def, &box.base);
    } else if (shape.kind == CAROM_SHAPE_CAPSULE) {
        const b3Capsule capsule = {b3TransformPoint(pose, {0, -shape.half_height, 0}),
                                   b3TransformPoint(pose, {0, shape.half_height, 0}), shape.radius};
        b3CreateCapsuleShape(body, &def, &capsule);
    } else {
        const b3Sphere sphere = {pose.p, shape.radius};
        b3CreateSphereShape(body, &def, &sphere);
    }
}

b3BodyDef to_peer(const carom_body_def &body)
{
    const auto locks = [&](uint32_t axis) { return (body.locks & axis) != 0; };
    b3BodyDef def = b3DefaultBodyDef();
    def.type = body.motion == CAROM_DYNAMIC  ? b3_dynamicBody
               : body.motion == CAROM_STATIC ? b3_staticBody
                                             : b3_kinematicBody;
    def.position = to_peer(body.position);
    def.rotation = to_peer(body.rotation);
    def.linearVelocity = to_peer(body.linear_velocity);
    def.angularVelocity = to_peer(body.angular_velocity);
    def.motionLocks = {locks(CAROM_LOCK_LINEAR_X),  locks(CAROM_LOCK_LINEAR_Y),  locks(CAROM_LOCK_LINEAR_Z),
                       locks(CAROM_LOCK_ANGULAR_X), locks(CAROM_LOCK_ANGULAR_Y), locks(CAROM_LOCK_ANGULAR_Z)};
    return def;
}

class world final : public engine_world
{
  public:
    world(const layout &plan, uint32_t threads)
    {
        for (const layout_shape &shape : plan.shapes) shapes.push_back(make_geometry(shape));
        b3WorldDef def = b3DefaultWorldDef();
        def.gravity = to_peer(plan.gravity);
        def.restitutionThreshold = plan.bounce_threshold;
        def.enableSleep = plan.allows_sleep;
        def.workerCount = threads;
        id = b3CreateWorld(&def);

        bodies.reserve(plan.bodies.size());
        for (const layout_body &body : plan.bodies) {
            const b3BodyDef body_def = to_peer(body.def);
            bodies.push_back(b3CreateBody(id, &body_def));
            for (const layout_collider &collider : body.colliders)
                attach(bodies.back(), collider, plan.shapes[collider.shape], shapes[collider.shape]);
        }
        for (const layout_joint &joint : plan.joints) joint.is_hinge ? add_hinge(joint) : add_ball_joint(joint);
        b3World_RebuildStaticTree(id);
    }

    ~world() override { b3DestroyWorld(id); }

    void step(float dt) override { b3World_Step(id, dt, SUBSTEPS); }

    void cast(const std::vector<carom_ray> &rays, std::vector<float> &fractions) override
    {
        const b3QueryFilter filter = b3DefaultQueryFilter();
        for (size_t i = 0; i < rays.size(); i++) {
            const b3RayResult hit =
                b3World_CastRayClosest(id, to_peer(rays[i].origin), to_peer(rays[i].translation), filter);
            fractions[i] = hit.hit ? hit.fraction : 1;
        }
    }

    body_state state(size_t body) const override
    {
        const b3Vec3 p = b3Body_GetPosition(bodies[body]), v = b3Body_GetLinearVelocity(bodies[body]);
        const b3Quat q = b3Body_GetRotation(bodies[body]);
        return {{p.x, p.y, p.z}, {q.v.x, q.v.y, q.v.z, q.s}, {v.x, v.y, v.z}};
    }

  private:
    // `turn` takes the axes that Box3D's joint uses onto the layout's.
    void set_frames(b3JointDef &def, const layout_joint &joint, b3Quat turn) const
    {
        def.bodyIdA = bodies[joint.a.body];
        def.bodyIdB = bodies[joint.b.body];
        def.localFrameA = {to_peer(joint.a.position), b3MulQuat(to_peer(joint.a.rotation), turn)};
        def.localFrameB = {to_peer(joint.b.position), b3MulQuat(to_peer(joint.b.rotation), turn)};
    }

    // Box3D's joints have no friction, but a motor that is told to stand still does the same.
    void add_ball_joint(const layout_joint &joint)
    {
        b3SphericalJointDef def = b3DefaultSphericalJointDef();
        set_frames(def.base, joint, {{0.5f, 0.5f, 0.5f}, 0.5f}); // z onto x
        def.enableConeLimit = has_swing_limit(joint);
        if (def.enableConeLimit) def.coneAngle = joint.max_swing;
        def.enableTwistLimit = has_angle_limit(joint);
        if (def.enableTwistLimit) {
            def.lowerTwistAngle = joint.lower;
            def.upperTwistAngle = joint.upper;
        }
        def.enableMotor = joint.friction > 0;
        def.maxMotorTorque = joint.friction;
        b3CreateSphericalJoint(id, &def);
    }

    void add_hinge(const layout_joint &joint)
    {
        b3RevoluteJointDef def = b3DefaultRevoluteJointDef();
        set_frames(def.base, joint, b3Quat_identity);
        def.enableLimit = has_angle_limit(joint);
        if (def.enableLimit) {
            def.lowerAngle = joint.lower;
            def.upperAngle = joint.upper;
        }
        def.motorSpeed = joint.motor_speed;
        def.maxMotorTorque = joint.motor_torque > 0 ? joint.motor_torque : joint.friction;
        def.enableMotor = def.maxMotorTorque > 0;
        b3CreateRevoluteJoint(id, &def);
    }

    std::vector<geometry> shapes;
    b3WorldId id{};
    std::vector<b3BodyId> bodies;
};

} // namespace

engine box3d_engine()
{
    // Its warnings would otherwise land in the report, on stdout.
    b3SetLogFcn([](const char *message) { std::fprintf(stderr, "Box3D: %s\n", message); });
    const b3Version version = b3GetVersion();
    return {"box3d",
            "Box3D " + version_text(version.major, version.minor, version.revision) + ", " + std::to_string(SUBSTEPS) +
                " substeps",
            false, [](const layout &plan, uint32_t threads) { return std::make_unique<world>(plan, threads); }};
}
