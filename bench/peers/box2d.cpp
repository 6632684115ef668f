// The Box2D adapter, for scenes of spheres and boxes in the xy plane.
#include "race/engine.h"

#include <box2d/box2d.h>
#include <cmath>
#include <stdexcept>

namespace
{

constexpr int SUBSTEPS = 4;

b2Vec2 to_peer(carom_vec3 v) { return {v.x, v.y}; }
b2Vec2 to_peer(carom_pos p) { return {float(p.x), float(p.y)}; }

// The density gives a disc the mass of its sphere.
void attach(b2BodyId body, const layout_collider &from, const layout_shape &shape)
{
    if (is_offset(from)) throw std::runtime_error("the Box2D adapter takes no collider that is off its body's origin");
    const carom_collider_def &collider = from.def;
    b2ShapeDef def = b2DefaultShapeDef();
    def.material.friction = collider.friction;
    def.material.restitution = collider.restitution;
    if (shape.kind == CAROM_SHAPE_SPHERE) {
        def.density = collider.density * shape.radius * 4 / 3;
        const b2Circle circle = {{0, 0}, shape.radius};
        b2CreateCircleShape(body, &def, &circle);
    } else {
        def.density = collider.density * shape.half_extents.z * 2;
        const b2Polygon box = b2MakeBox(shape.half_extents.x, shape.half_extents.y);
        b2CreatePolygonShape(body, &def, &box);
    }
}

b2BodyDef to_peer(const carom_body_def &body)
{
    b2BodyDef def = b2DefaultBodyDef();
    def.type = body.motion == CAROM_DYNAMIC  ? b2_dynamicBody
               : body.motion == CAROM_STATIC ? b2_staticBody
                                             : b2_kinematicBody;
    def.position = to_peer(body.position);
    def.rotation = b2MakeRot(2 * std::atan2(body.rotation.z, body.rotation.w));
    def.linearVelocity = to_peer(body.linear_velocity);
    def.angularVelocity = body.angular_velocity.z;
    return def;
}

class world final : public engine_world
{
  public:
    world(const layout &plan, uint32_t threads)
    {
        for (const layout_shape &shape : plan.shapes)
            if (shape.kind != CAROM_SHAPE_SPHERE && shape.kind != CAROM_SHAPE_BOX)
                throw std::runtime_error("the Box2D adapter takes only balls and boxes");
        if (!plan.joints.empty()) throw std::runtime_error("the Box2D adapter takes no joints");
        b2WorldDef def = b2DefaultWorldDef();
        def.gravity = to_peer(plan.gravity);
        def.restitutionThreshold = plan.bounce_threshold;
        def.enableSleep = plan.allows_sleep;
        def.workerCount = int(threads);
        id = b2CreateWorld(&def);

        bodies.reserve(plan.bodies.size());
        for (const layout_body &body : plan.bodies) {
            const b2BodyDef body_def = to_peer(body.def);
            bodies.push_back(b2CreateBody(id, &body_def));
            for (const layout_collider &collider : body.colliders)
                attach(bodies.back(), collider, plan.shapes[collider.shape]);
        }
    }

    ~world() override { b2DestroyWorld(id); }

    void step(float dt) override { b2World_Step(id, dt, SUBSTEPS); }

    void cast(const std::vector<carom_ray> &, std::vector<float> &) override
    {
        throw std::runtime_error("the Box2D adapter casts no rays");
    }

    body_state state(size_t body) const override
    {
        const b2Vec2 p = b2Body_GetPosition(bodies[body]), v = b2Body_GetLinearVelocity(bodies[body]);
        const float half_angle = b2Rot_GetAngle(b2Body_GetRotation(bodies[body])) / 2;
        return {{p.x, p.y, 0}, {0, 0, std::sin(half_angle), std::cos(half_angle)}, {v.x, v.y, 0}};
    }

  private:
    b2WorldId id{};
    std::vector<b2BodyId> bodies;
};

} // namespace

engine box2d_engine()
{
    const b2Version version = b2GetVersion();
    return {"box2d",
            "Box2D " + version_text(version.major, version.minor, version.revision) + ", " + std::to_string(SUBSTEPS) +
                " substeps",
            true, [](const layout &plan, uint32_t threads) { return std::make_unique<world>(plan, threads); }};
}
