/* Each scene holds mechanisms of different sizes and speeds, so that the lanes of a bundle take different branches. */
#include "check/mechanisms.h"

#include "check/samples/scene_parts.h"
#include "check/steps/joint_scenes.h"

enum {
    COPIES = 11, /* more than a bundle, and no multiple of any width */
    MAX_LINKS = 8,
    NET_SIDE = 14, /* too wide for a band */
    STEPS = 40,
};
static const carom_vec3 link_size = {0.2f, 0.1f, 0.15f}; /* half extents */
static const float pitch = 0.5f;

static carom_vec3 site_of(uint32_t copy) { return (carom_vec3){0, 0, 10 * (float)copy}; }

static carom_body_id add_thrown_link(scene *s, carom_vec3 at, uint32_t locks)
{
    carom_body_def body = tumbling(s, at, 2);
    body.locks = locks;
    return add_link(s, body, link_size, random_float(&s->random, 1, 10));
}

static uint32_t random_locks(scene *s)
{
    uint32_t locks = 0;
    for (uint32_t axis = 0; axis < 6; axis++)
        if (random_below(&s->random, 4) == 0) locks |= 1u << axis;
    return locks;
}

/* A ball joint or hinge with a row that is soon at its bound, and soon off it again. */
static void join_with_law(scene *s, carom_body_id a, carom_body_id b, carom_vec3 at)
{
    enum { CONE, POSE, STOP, MOTOR, SERVO, FRICTION, LAWS };
    const uint32_t law = random_below(&s->random, LAWS);
    const carom_joint_id joint = join(s, a, b, at, law < STOP ? BALL : HINGE_Z);
    const float range = random_float(&s->random, 0.05f, 0.3f), torque = random_float(&s->random, 2, 20);
    const carom_spring spring = carom_spring_at_frequency(3, 1);
    if (law == CONE) set_limit(s, joint, CAROM_SWING_X, -INFINITY, range, rigid);
    if (law == POSE)
        set_pose_motor(s, joint,
                       (carom_pose_motor){.target_rotation = QUAT_IDENTITY, .spring = spring, .max_torque = torque});
    if (law == STOP || law == MOTOR) set_limit(s, joint, CAROM_ABOUT_Z, -range, range, rigid);
    if (law == MOTOR || law == SERVO)
        set_motor(s, joint, CAROM_ABOUT_Z,
                  (carom_motor){.target_velocity = 1, .spring = law == SERVO ? spring : rigid, .max_force = torque});
    if (law == FRICTION) scene_require(s, carom_joint_set_friction(s->world, joint, CAROM_ABOUT_Z, torque));
}

/* Each link hangs from any earlier one. With `has_loops`, every third also has a joint to a second one. */
static void add_branches(scene *s, uint32_t copy, bool has_loops, bool has_locks)
{
    carom_body_id links[MAX_LINKS];
    carom_vec3 places[MAX_LINKS];
    for (uint32_t i = 0; i < 3 + copy % (MAX_LINKS - 2); i++) {
        const uint32_t parent = random_below(&s->random, i);
        const carom_vec3 from = i ? places[parent] : site_of(copy),
                         reach = vec3_scale(random_direction(&s->random), pitch / 2);
        places[i] = vec3_add(from, vec3_scale(reach, 2));
        links[i] = add_thrown_link(s, places[i], has_locks ? random_locks(s) : 0);
        join_with_law(s, i ? links[parent] : no_body, links[i], vec3_add(from, reach));
        if (has_loops && i % 3 == 2) join(s, links[(parent + 1) % i], links[i], places[i], BALL);
    }
}

static void build_trees(scene *s)
{
    for (uint32_t copy = 0; copy < COPIES; copy++) add_branches(s, copy, false, false);
}

static void build_locked_trees(scene *s)
{
    for (uint32_t copy = 0; copy < COPIES; copy++) add_branches(s, copy, copy % 4 == 3, true);
}

static void add_net(scene *s, carom_vec3 corner, uint32_t columns, uint32_t rows)
{
    carom_body_id last_row[NET_SIDE] = {{0}};
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const carom_vec3 at = vec3_add(corner, (carom_vec3){pitch * (float)row, 0, pitch * (float)column});
            const carom_vec3 behind = {at.x - pitch / 2, at.y, at.z};
            const carom_body_id link = add_thrown_link(s, at, 0);
            if ((row + column) % 3 == 0)
                join_with_law(s, last_row[column], link, behind);
            else
                join(s, last_row[column], link, behind, BALL);
            if (column > 0) join(s, last_row[column - 1], link, (carom_vec3){at.x, at.y, at.z - pitch / 2}, BALL);
            last_row[column] = link;
        }
    }
}

/* Loops with trees that hang from them, a ladder and a small net. */
static void build_bands(scene *s)
{
    for (uint32_t copy = 0; copy < COPIES; copy++) add_branches(s, copy, true, false);
    add_net(s, site_of(COPIES), 2, 7);
    add_net(s, site_of(COPIES + 1), 4, 4);
}

static void build_large_net(scene *s) { add_net(s, vec3_splat(0), NET_SIDE, NET_SIDE); }

/* Fast balls hit hanging chains, of which some are at their stops and some are loops. */
static void build_impacts(scene *s)
{
    const carom_collider_def block = with_material(scene_box(s, link_size), 0.3f, 0.6f);
    const carom_collider_def ball = with_material(scene_sphere(s, 0.1f), 0.3f, 0.6f);
    for (uint32_t copy = 0; copy < COPIES; copy++) {
        carom_body_id last = no_body;
        carom_vec3 at = site_of(copy);
        for (uint32_t i = 0; i <= copy % 4; i++) {
            const carom_body_id link = scene_add(s, "link", resting(0, at.y - pitch / 2, at.z), block);
            const carom_joint_id joint = join(s, last, link, at, copy % 3 ? HINGE_Z : BALL);
            if (copy % 3 == 0) join(s, last, link, (carom_vec3){0, at.y, at.z + 0.1f}, BALL);
            if (copy % 3 == 1) set_limit(s, joint, CAROM_ABOUT_Z, -0.5f, 0, rigid);
            at.y -= pitch;
            last = link;
        }
        const carom_vec3 velocity = {vary(s, 20), 0, 0};
        scene_add(s, "ball", moving((carom_vec3){-1, at.y + pitch / 2, at.z + 0.05f}, velocity, vec3_splat(0)), ball);
    }
}

/* The same joints on links of different masses, so that the lanes reach their bounds at different times. */
static void build_instances(scene *s)
{
    enum { INSTANCES = 13, LINKS = 4 }; /* the last system has idle lanes, or is mixed */
    const carom_collider_def ball = with_material(scene_sphere(s, 0.1f), 0.3f, 0.6f);
    for (uint32_t copy = 0; copy < INSTANCES; copy++) {
        const carom_vec3 site = site_of(copy);
        carom_body_id links[LINKS];
        for (uint32_t i = 0; i < LINKS; i++) {
            const uint32_t depth = (i + 1) / 2;
            const carom_vec3 at = {0, -pitch * (float)depth, site.z + (i == 2 ? pitch : 0)};
            carom_collider_def block = with_material(scene_box(s, link_size), 0.3f, 0.6f);
            block.density = random_float(&s->random, 100, 1000);
            carom_body_def link =
                moving(vec3_sub(at, (carom_vec3){0, pitch / 2, 0}), vec3_splat(0), random_vec3(&s->random, -1, 1));
            link.locks = copy % 5 == 4 && i == 3 ? CAROM_LOCK_ANGULAR_X : 0;
            links[i] = scene_add(s, "link", link, block);
            const carom_joint_id joint =
                join(s, i ? links[(i - 1) / 2] : no_body, links[i], at, i % 2 ? HINGE_Z : BALL);
            if (i == 1) set_limit(s, joint, CAROM_ABOUT_Z, -vary(s, 0.2f), 0, rigid);
            if (i == 2) set_limit(s, joint, CAROM_SWING_X, -INFINITY, vary(s, 0.2f), rigid);
            if (i == 3)
                set_motor(s, joint, CAROM_ABOUT_Z, (carom_motor){.target_velocity = 1, .max_force = vary(s, 5)});
        }
        const carom_vec3 from = {-0.35f, -pitch * (0.5f + (float)(copy % 3)), site.z + 0.05f};
        scene_add(s, "ball", moving(from, (carom_vec3){vary(s, 20), 0, 0}, vec3_splat(0)), ball);
    }
}

static const scene_recipe recipes[] = {
    {"joint_trees", NULL, STEPS, build_trees},     {"joint_axis_locks", NULL, STEPS, build_locked_trees},
    {"joint_bands", NULL, STEPS, build_bands},     {"joint_net", NULL, STEPS, build_large_net},
    {"joint_impacts", NULL, STEPS, build_impacts}, {"joint_instances", NULL, STEPS, build_instances},
    {"joint_turns", NULL, STEPS, build_turns},     {"joint_gears", NULL, STEPS, build_gears},
    {"joint_racks", NULL, STEPS, build_racks},     {"joint_pulleys", NULL, STEPS, build_pulleys},
};

const scene_recipe *mechanism_scene(size_t index)
{
    return index < sizeof recipes / sizeof *recipes ? &recipes[index] : NULL;
}
