/* The kernels that every body goes through: the integrator, the AABB updates and the BVH query. */
#include "check/samples/small_world.h"
#include "check/subjects.h"
#include "core/tuning.h"
#include "reference/convert.h"
#include "world/world.h"

static const float gravity = 9.81f;
static const ref_vec axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};

/* A third are pushed, a third damped, a quarter planar and a quarter held about one axis, so that a bundle holds a
 * mixture. */
static ref_body random_free_flight(random_source *random, size_t item)
{
    ref_body body = random_body(random, item);
    body.velocity = random_ref_vec(random, 10);
    body.angular_velocity = random_ref_vec(random, 10);
    if (random_below(random, 3) == 0) {
        body.force = ref_scale(random_ref_vec(random, 20), body.mass);
        body.torque = ref_scale(random_ref_vec(random, 5), fmin(body.moments.x, fmin(body.moments.y, body.moments.z)));
    }
    if (random_below(random, 3) == 0) {
        body.linear_damping = random_float(random, 0, 2);
        body.angular_damping = random_float(random, 0, 2);
    }
    const uint32_t held = random_below(random, 12);
    if (held < 3) {
        body.locks = (unsigned)CAROM_LOCK_ANGULAR_X << held;
        body.angular_velocity =
            ref_add_scaled(body.angular_velocity, axes[held], -ref_dot(body.angular_velocity, axes[held]));
    } else if (held < 6) {
        body.locks = CAROM_LOCK_TO_XY_PLANE;
        body.velocity.z = body.angular_velocity.x = body.angular_velocity.y = 0;
    }
    return body;
}

/* Steps a world of free bodies once. `models` is left as it was before the step, with the weights added to the forces.
 */
static small_world step_free_bodies(check_run *run, ref_body *models, small_body *bodies)
{
    const small_world w = small_world_open(run, gravity);
    for (size_t i = 0; i < run->count; i++) {
        models[i] = random_free_flight(&run->random, i);
        bodies[i] = small_world_add(w, &models[i], CAROM_DYNAMIC, small_material(0, 0));
        models[i].force.y -= models[i].mass * gravity;
    }
    small_world_step(w, SMALL_WORLD_STEP, 1);
    return w;
}

void check_integrator(check_run *run)
{
    ref_body models[CHECK_MAX_COUNT];
    small_body bodies[CHECK_MAX_COUNT];
    const small_world w = step_free_bodies(run, models, bodies);
    for (size_t i = 0; i < run->count; i++) {
        const ref_body got = small_world_read(w, bodies[i], models[i]),
                       expected = ref_integrate(models[i], SMALL_WORLD_STEP);
        const ref_vec start = models[i].shape.centre;
        check_near_ref(run, i, "displacement", ref_sub(got.shape.centre, start), ref_sub(expected.shape.centre, start),
                       1e-4);
        check_near_ref(run, i, "velocity", got.velocity, expected.velocity, 1e-4);
        check_near_ref(run, i, "angular velocity", got.angular_velocity, expected.angular_velocity, 0.05);
        for (size_t k = 0; k < 2; k++)
            check_near_ref(run, i, "a rotated axis", ref_rotate(got.shape.rotation, axes[k]),
                           ref_rotate(expected.shape.rotation, axes[k]), 2e-3);
    }
    small_world_close(w);
}

/* An AABB must contain its shape throughout the step. It may be larger, so that it lasts for several steps. */
void check_aabbs(check_run *run)
{
    enum { SAMPLES = 8 };
    const double max_margin = 1.5; /* m */
    ref_body models[CHECK_MAX_COUNT];
    small_body bodies[CHECK_MAX_COUNT];
    const small_world w = step_free_bodies(run, models, bodies);
    for (size_t i = 0; w.world && i < run->count; i++) {
        const crm_aabb box = w.world->colliders.aabb[(uint32_t)bodies[i].collider.bits];
        ref_body model = models[i];
        for (size_t sample = 0; sample <= SAMPLES; sample++) {
            for (size_t side = 0; side < 6; side++) {
                const double bound = side < 3 ? box.high[side] : -box.low[side - 3];
                check_near(run, i, "margin of the AABB", bound - ref_support_distance(&model.shape, axes[side]),
                           max_margin / 2, max_margin / 2);
            }
            model = ref_integrate(model, SMALL_WORLD_STEP / (float)SAMPLES);
        }
    }
    small_world_close(w);
}

/* Each sphere is given a velocity that ends the step at a known distance from where its motion bound does. */
void check_strays(check_run *run)
{
    const small_world w = small_world_open(run, 0);
    small_body bodies[CHECK_MAX_COUNT];
    ref_body models[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) {
        models[i] = random_sphere(&run->random, i);
        models[i].velocity = random_ref_vec(&run->random, 10);
        bodies[i] = small_world_add(w, &models[i], CAROM_DYNAMIC, small_material(0, 0));
    }
    small_world_step(w, SMALL_WORLD_STEP, 1);
    if (!w.world) return;
    uint32_t list[CHECK_MAX_COUNT], strays[CHECK_MAX_COUNT];
    bool is_stray[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) {
        list[i] = (uint32_t)bodies[i].collider.bits;
        is_stray[i] = random_below(&run->random, 2);
        const double miss = (is_stray[i] ? 1.01 : 0.99) * CRM_CCD_DISTANCE * models[i].shape.radius;
        const uint32_t row = crm_body_row(&w.world->bodies, w.world->colliders.body[list[i]]);
        w.world->bodies.displacement[row] = (crm_motion){0};
        w.world->bodies.velocity[row].linear =
            narrow(ref_add_scaled(models[i].velocity, axes[random_below(&run->random, 6)], miss / SMALL_WORLD_STEP));
    }
    const uint32_t count = crm_broad_kernels_for(run->backend)
                               ->find_strays(&w.world->bodies, &w.world->colliders, &(crm_step){.dt = SMALL_WORLD_STEP},
                                             0, list, (uint32_t)run->count, strays);
    uint32_t seen = 0;
    for (size_t i = 0; i < run->count; i++) {
        const bool is_listed = seen < count && strays[seen] == list[i];
        check_near(run, i, "times listed", is_listed, is_stray[i], 0);
        seen += is_listed;
    }
    small_world_close(w);
}

/* Whole coordinates, so that many AABBs only just touch. */
static crm_aabb random_aabb(random_source *random)
{
    crm_aabb box = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        box.low[axis] = (float)random_below(random, 12) - 6;
        box.high[axis] = box.low[axis] + (float)random_below(random, 6);
    }
    return box;
}

static bool share_a_point(crm_aabb a, crm_aabb b)
{
    for (size_t axis = 0; axis < 3; axis++)
        if (a.high[axis] < b.low[axis] || b.high[axis] < a.low[axis]) return false;
    return true;
}

static void check_query(check_run *run, const crm_tree *tree, const crm_aabb *boxes)
{
    const crm_aabb wanted = random_aabb(&run->random);
    uint32_t found[CHECK_MAX_COUNT], times_found[CHECK_MAX_COUNT] = {0};
    const uint32_t count = crm_broad_kernels_for(run->backend)->query(tree, &wanted, found);
    for (uint32_t k = 0; k < count; k++) {
        check_same(run, found[k], "its index among those found", k);
        times_found[found[k]]++;
    }
    for (size_t i = 0; i < run->count; i++)
        check_near(run, i, "times found", times_found[i], share_a_point(boxes[i], wanted), 0);
}

void check_tree_query(check_run *run)
{
    enum { QUERIES = 16 };
    carom_allocator allocator;
    crm_tree tree = {0};
    crm_aabb boxes[CHECK_MAX_COUNT];
    uint32_t position_of[CHECK_MAX_COUNT];
    crm_parent_finder *const find = crm_broad_kernels_for(run->backend)->find_parent;
    bool built = crm_choose_allocator(&CRM_CALL, "allocator", NULL, &allocator);
    for (uint32_t i = 0; built && i < run->count; i++) {
        boxes[i] = random_aabb(&run->random);
        built = crm_tree_reserve(&allocator, &tree, 1);
        if (built) crm_tree_insert(&tree, find, position_of, i, boxes[i]);
    }
    check_that(run, 0, "the tree is built", built);
    for (size_t search = 0; built && search < QUERIES; search++) check_query(run, &tree, boxes);
    CRM_FREE(&allocator, &tree.nodes);
}
