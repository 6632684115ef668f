/* Debug drawing: reports shapes, AABBs, contact points and joints to the user's callbacks. */
#include "core/sized.h"
#include "world/bodies/body_state.h"
#include "world/joints/joint_api.h"
#include "world/vehicles/vehicles.h"

#include <carom/draw.h>

CRM_ASSERT_ENDS_WITH(carom_drawer, wheel);
CRM_ASSERT_ENDS_WITH(carom_draw_shape, reserved);
CRM_ASSERT_ENDS_WITH(carom_draw_bounds, high);
CRM_ASSERT_ENDS_WITH(carom_draw_contact, reserved);
CRM_ASSERT_ENDS_WITH(carom_draw_joint, reserved_2);

static const carom_drawer default_drawer = {.low = {-INFINITY, -INFINITY, -INFINITY},
                                            .high = {INFINITY, INFINITY, INFINITY}};

void carom_drawer_init(carom_drawer *def, size_t size)
{
    crm_def_write(def, size, &default_drawer, sizeof default_drawer);
}

static bool intervals_overlap(double a, double b, double low, double high)
{
    return (a >= low || b >= low) && (a <= high || b <= high);
}

/* Whether the AABB with these opposite corners overlaps the drawer's region. */
static bool is_in_region(const carom_drawer *drawer, carom_pos a, carom_pos b)
{
    const carom_pos low = drawer->low, high = drawer->high;
    return intervals_overlap(a.x, b.x, low.x, high.x) && intervals_overlap(a.y, b.y, low.y, high.y) &&
           intervals_overlap(a.z, b.z, low.z, high.z);
}

static carom_collider_id collider_id(const carom_world *world, uint32_t collider)
{
    return (carom_collider_id){crm_id_of(&world->colliders.ids, collider)};
}

static bool find_bounds(const carom_world *world, const carom_drawer *drawer, uint32_t collider,
                        carom_draw_bounds *bounds)
{
    if (!crm_slot_is_live(&world->colliders.ids, collider) || world->colliders.flags[collider] & CRM_COLLIDER_DISABLED)
        return false;
    const float *const low = world->colliders.aabb[collider].low, *const high = world->colliders.aabb[collider].high;
    *bounds = (carom_draw_bounds){collider_id(world, collider), {low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    return is_in_region(drawer, bounds->low, bounds->high);
}

static carom_motion motion_of(uint32_t collider_flags)
{
    if (collider_flags & CRM_COLLIDER_DYNAMIC) return CAROM_DYNAMIC;
    return collider_flags & CRM_COLLIDER_MOVING ? CAROM_KINEMATIC : CAROM_STATIC;
}

static void draw_shapes(const carom_world *world, const carom_drawer *drawer)
{
    const crm_bodies *const bodies = &world->bodies;
    const crm_colliders *const colliders = &world->colliders;
    for (uint32_t collider = 1; collider < colliders->ids.slots.count; collider++) {
        carom_draw_bounds bounds;
        if (!find_bounds(world, drawer, collider, &bounds)) continue;
        const uint32_t body = colliders->body[collider];
        const carom_draw_shape shape = {
            .collider = bounds.collider,
            .body = {crm_id_of(&bodies->ids, body)},
            .shape = colliders->source[collider].shape,
            .position = crm_collider_world_point(bodies, colliders, collider, vec3_splat(0)),
            .rotation = quat_mul(bodies->rotation[crm_body_row(bodies, body)], colliders->placement[collider].rotation),
            .motion = motion_of(colliders->flags[collider]),
            .is_sensor = colliders->flags[collider] & CRM_COLLIDER_SENSOR,
            .is_asleep = colliders->flags[collider] & CRM_COLLIDER_ASLEEP,
        };
        drawer->shape(drawer->context, &shape);
    }
}

static void draw_bounds(const carom_world *world, const carom_drawer *drawer)
{
    carom_draw_bounds bounds;
    for (uint32_t collider = 1; collider < world->colliders.ids.slots.count; collider++)
        if (find_bounds(world, drawer, collider, &bounds)) drawer->bounds(drawer->context, &bounds);
}

static void draw_contact(const carom_world *world, const carom_drawer *drawer, uint32_t pair)
{
    const crm_pairs *const pairs = &world->broad.pairs;
    CRM_ASSERT(pairs->contact[pair] > 0 && pairs->contact[pair] < world->pool.contacts.count);
    const crm_contact *const contact = &world->pool.contacts.items[pairs->contact[pair]];
    const uint32_t a = pairs->a[pair], b = pairs->b[pair], flags = pairs->flags[pair];
    if ((world->colliders.flags[a] | world->colliders.flags[b]) & (CRM_COLLIDER_CHANGED | CRM_COLLIDER_REPLACED))
        return;

    /* Use a dynamic body's arm: a static body's may be long, and so imprecise. */
    const bool from_a = flags & CRM_PAIR_A_DYNAMIC;
    const uint32_t row = crm_body_row(&world->bodies, world->colliders.body[from_a ? a : b]);
    const carom_pos centre = pos_add(world->bodies.position[row].at, from_a ? contact->arm_a : contact->arm_b);
    for (size_t i = 0; i < (flags & CRM_PAIR_HAS_PATCH ? CAROM_MAX_MANIFOLD_POINTS : 1); i++) {
        const crm_point point = contact->points[i];
        const carom_draw_contact drawn = {
            .a = collider_id(world, a),
            .b = collider_id(world, b),
            .point = pos_add(centre, crm_contact_offset(contact, i)),
            .normal = contact->normal,
            .gap = point.gap,
            .force = point.impulse,
        };
        if (point.gap < CRM_ABSENT_GAP / 2 && is_in_region(drawer, drawn.point, drawn.point))
            drawer->contact(drawer->context, &drawn);
    }
}

static void draw_contacts(const carom_world *world, const carom_drawer *drawer)
{
    for (uint32_t pair = 0; pair < world->broad.pairs.rows.count; pair++)
        if (world->broad.pairs.contact[pair]) draw_contact(world, drawer, pair);
}

static carom_draw_frame world_frame(const carom_world *world, uint32_t joint, size_t side)
{
    const uint32_t body = world->joints.ends[joint].of[side].body;
    const crm_joint_frame frame = world->joints.frames[joint].of[side];
    if (!body) return (carom_draw_frame){.position = world->joints.pin[joint].at, .rotation = frame.rotation};
    const carom_body_state state = crm_body_state(&world->bodies, crm_body_row(&world->bodies, body));
    return (carom_draw_frame){{crm_id_of(&world->bodies.ids, body)},
                              pos_add(state.position, quat_rotate(state.rotation, frame.position)),
                              quat_mul(state.rotation, frame.rotation)};
}

static bool joint_is_in_region(const carom_drawer *drawer, const carom_draw_joint *joint)
{
    const carom_pos points[] = {joint->a.position, joint->b.position, joint->pulley_a, joint->pulley_b};
    carom_pos low = points[0], high = points[0];
    for (size_t i = 1; i < (joint->kind == CAROM_PULLEY_JOINT ? 4 : 2); i++) {
        low = (carom_pos){fmin(low.x, points[i].x), fmin(low.y, points[i].y), fmin(low.z, points[i].z)};
        high = (carom_pos){fmax(high.x, points[i].x), fmax(high.y, points[i].y), fmax(high.z, points[i].z)};
    }
    return is_in_region(drawer, low, high);
}

static void draw_joints(const carom_world *world, const carom_drawer *drawer)
{
    const crm_joints *const joints = &world->joints;
    for (uint32_t joint = 1; joint < joints->ids.slots.count; joint++) {
        if (!crm_slot_is_live(&joints->ids, joint)) continue;
        carom_draw_joint drawn = {.joint = {crm_id_of(&joints->ids, joint)},
                                  .a = world_frame(world, joint, 0),
                                  .b = world_frame(world, joint, 1),
                                  .is_broken = !crm_joint_is_intact(joints, joint),
                                  .kind = crm_joint_kind(joints, joint)};
        if (drawn.kind == CAROM_PULLEY_JOINT) {
            drawn.pulley_a = crm_pulley_point(&crm_settings_of(world, joint)->transmission, 0);
            drawn.pulley_b = crm_pulley_point(&crm_settings_of(world, joint)->transmission, 1);
        }
        if (joint_is_in_region(drawer, &drawn)) drawer->joint(drawer->context, &drawn);
    }
}

static void draw_fluids(const carom_world *world, const carom_drawer *drawer)
{
    for (uint32_t slot = 1; slot < world->fluids.all.count; slot++) {
        if (!crm_slot_is_live(&world->fluids.ids, slot)) continue;
        const crm_aabb aabb = crm_fluid_aabb(&world->fluids.all.items[slot]);
        const carom_fluid_id id = {crm_id_of(&world->fluids.ids, slot)};
        carom_fluid_def def;
        if (is_in_region(drawer, (carom_pos){aabb.low[0], aabb.low[1], aabb.low[2]},
                         (carom_pos){aabb.high[0], aabb.high[1], aabb.high[2]}) &&
            carom_fluid_get_def(world, id, &def) == CAROM_OK)
            drawer->fluid(drawer->context, id, &def);
    }
}

static void draw_wheels(const carom_world *world, const carom_drawer *drawer)
{
    const crm_vehicles *const vehicles = &world->vehicles;
    for (uint32_t slot = 1; slot < vehicles->all.count; slot++) {
        const crm_vehicle *const vehicle = &vehicles->all.items[slot];
        if (!crm_slot_is_live(&vehicles->ids, slot) ||
            world->bodies.flags[crm_chassis_row(&world->bodies, vehicle)] & CRM_BODY_DISABLED)
            continue;
        CRM_FOR_WHEELS (wheel, vehicles, vehicle) {
            const carom_wheel_state state = crm_wheel_state(world, wheel);
            carom_wheel_def def = wheel->def;
            def.size = sizeof def;
            if (is_in_region(drawer, pos_add(state.position, vec3_splat(-def.radius)),
                             pos_add(state.position, vec3_splat(def.radius))))
                drawer->wheel(drawer->context, (carom_vehicle_id){crm_id_of(&vehicles->ids, slot)}, &def, &state);
        }
    }
}

static bool check_interval(crm_call *call, const char *low_field, double low, const char *high_field, double high)
{
    return crm_check_range(call, low_field, low, -INFINITY, INFINITY) &&
           crm_check_range(call, high_field, high, low, INFINITY);
}

carom_status carom_world_draw(const carom_world *world, const carom_drawer *drawer)
{
    CRM_USE_STANDARD_FLOATS(carom_world_draw, world, drawer);
    crm_call call = CRM_WORLD_CALL(world);
    carom_drawer own = default_drawer;
    if (!(crm_check_world(&call, world) && CRM_DEF_READ(&call, "drawer", drawer, &own, carom_drawer) &&
          crm_check_range(&call, "drawer.reserved", own.reserved, 0, 0) &&
          check_interval(&call, "drawer.low.x", own.low.x, "drawer.high.x", own.high.x) &&
          check_interval(&call, "drawer.low.y", own.low.y, "drawer.high.y", own.high.y) &&
          check_interval(&call, "drawer.low.z", own.low.z, "drawer.high.z", own.high.z)))
        return call.status;
    crm_world_begin_reading(world);
    if (own.shape) draw_shapes(world, &own);
    if (own.bounds) draw_bounds(world, &own);
    if (own.contact) draw_contacts(world, &own);
    if (own.joint) draw_joints(world, &own);
    if (own.fluid) draw_fluids(world, &own);
    if (own.wheel) draw_wheels(world, &own);
    crm_world_end_reading(world);
    return CAROM_OK;
}
