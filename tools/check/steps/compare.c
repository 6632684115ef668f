/* Steps the engine and the reference from the same state, and reports the result. */
#include "check/steps/steps.h"

#include "check/steps/import.h"
#include "check/steps/tolerance.h"
#include "reference/convert.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_MOVING_BODIES = 200, MAX_COLLIDERS = 2000 };
static const char too_costly[] = "brute force would take too long";
static const uint64_t max_cost = 10000000000; /* see predictor */

typedef struct comparison {
    const steps_case *c;
    scene scene;
    predictor *predictor;
    float dt;
    FILE *errors;
    uint32_t steps; /* that were completed */

    /* Counts of body-steps: one moving body in one step. */
    uint64_t compared, widened, skipped;
    double worst;            /* the largest difference over its tolerance, among those that were not widened */
    const char *why_skipped; /* the first reason */
    const char *why_stopped;
    bool differs;
} comparison;

static bool moves(const ref_body *body)
{
    return ref_is_dynamic(body) || ref_length(body->velocity) > 0 || ref_length(body->angular_velocity) > 0;
}

/* The first quantity that is out of tolerance, or else QUANTITIES. A NaN is out. */
static quantity first_difference(const prediction *expected, const double *tolerance, const ref_body *got,
                                 double *worst)
{
    *worst = 0;
    for (quantity q = 0; q < QUANTITIES; q++) {
        const double fraction = distance_in(q, expected, got) / tolerance[q];
        if (!(fraction <= 1)) return q;
        *worst = fmax(*worst, fraction);
    }
    return QUANTITIES;
}

static void report_difference(const comparison *run, size_t body, quantity q, const ref_body *got)
{
    static const char *const names[QUANTITIES] = {"linear velocity", "angular velocity", "displacement", "rotation"};
    static const char *const units[QUANTITIES] = {"m/s", "rad/s", "m", "rad"};
    const prediction *const expected = &run->predictor->bodies[body];
    const ref_body *const base = q < POSITION ? &(const ref_body){0} : &run->predictor->start->bodies[body];
    const ref_vec value = difference_in(q, got, base), reference = difference_in(q, &expected->end, base);
    const double difference = ref_length(difference_in(q, got, &expected->end));
    fprintf(run->errors,
            "reference %s: first differs at step %" PRIu32 ": body %zu (\"%s\") has %s (%.6g, %.6g, %.6g) %s, but the "
            "reference gives (%.6g, %.6g, %.6g); they are %.3g apart, and the tolerance is %.3g\n",
            run->scene.name, run->steps + 1, body, run->scene.bodies[body].name, names[q], value.x, value.y, value.z,
            units[q], reference.x, reference.y, reference.z, difference,
            expected->wide_tolerance[q] * difference / distance_in(q, expected, got));
}

static void report_undefined(const comparison *run, size_t body)
{
    fprintf(run->errors,
            "reference %s: first differs at step %" PRIu32 ": body %zu (\"%s\") is in an island with %s, which this "
            "scene must never have\n",
            run->scene.name, run->steps + 1, body, run->scene.bodies[body].name,
            run->predictor->bodies[body].undefined);
}

/* The variations are costly, so they run only in a step in which some body is outside its tolerance. */
static void compare_bodies(comparison *run)
{
    predictor *const p = run->predictor;
    bool has_wide_tolerances = false;
    for (size_t i = 0; i < run->scene.body_count && !run->differs; i++) {
        if (!moves(&p->start->bodies[i])) continue;
        const prediction *const expected = &p->bodies[i];
        const ref_body got = import_body(run->scene.world, run->scene.bodies[i].id);
        double worst;
        const bool is_close = first_difference(expected, expected->tolerance, &got, &worst) == QUANTITIES;
        if (!is_close && !expected->undefined && !has_wide_tolerances) {
            has_wide_tolerances = widen_tolerances(p);
            if (!has_wide_tolerances) {
                run->why_stopped = too_costly;
                return;
            }
        }
        if (expected->undefined && run->c->stays_defined) {
            run->differs = true;
            report_undefined(run, i);
        } else if (expected->undefined) {
            if (run->skipped++ == 0) run->why_skipped = expected->undefined;
        } else if (is_close) {
            run->compared++;
            run->worst = fmax(run->worst, worst);
        } else {
            const quantity q = first_difference(expected, expected->wide_tolerance, &got, &worst);
            run->differs = q != QUANTITIES;
            if (run->differs) report_difference(run, i, q, &got);
            run->compared++;
            run->widened++;
        }
    }
}

static void apply_loads(comparison *run, ref_world *world)
{
    if (vec3_is_zero(run->c->force) && vec3_is_zero(run->c->torque)) return;
    for (size_t i = 0; i < run->scene.body_count; i++) {
        ref_body *const body = &world->bodies[i];
        body->force = ref_add(body->force, widen(run->c->force));
        body->torque = ref_add(body->torque, widen(run->c->torque));
        carom_body_apply_force(run->scene.world, run->scene.bodies[i].id, run->c->force);
        carom_body_apply_torque(run->scene.world, run->scene.bodies[i].id, run->c->torque);
    }
}

/* As scene_step, but the reference copies the world after the script has played. */
static void compare_step(comparison *run)
{
    scene *const s = &run->scene;
    if (s->script.before_step) s->script.before_step(s, run->dt);
    ref_world start;
    run->predictor->start = &start;
    run->why_stopped = import_world(s, &start);
    if (!run->why_stopped) {
        apply_loads(run, &start);
        if (!predict_step(run->predictor)) run->why_stopped = too_costly;
    }
    if (!run->why_stopped && scene_require(s, carom_world_step(s->world, run->dt))) compare_bodies(run);
    s->seconds += run->dt;
    run->steps += !run->why_stopped;
    run->predictor->start = NULL;
    free_imported_world(&start);
}

static void compare_steps(comparison *run)
{
    carom_world_stats stats = {0};
    scene_require(&run->scene, carom_world_get_stats(run->scene.world, &stats));
    if (stats.moving_body_count + stats.sleeping_body_count > MAX_MOVING_BODIES ||
        stats.collider_count > MAX_COLLIDERS) {
        run->why_stopped = "brute force is limited to 200 moving bodies and 2,000 colliders";
        return;
    }
    size_t fluid_count = 0, vehicle_count = 0;
    scene_require(&run->scene, carom_world_get_fluids(run->scene.world, NULL, 0, &fluid_count));
    scene_require(&run->scene, carom_world_get_vehicles(run->scene.world, NULL, 0, &vehicle_count));
    if (fluid_count || vehicle_count) {
        run->why_stopped = "the reference's step has no fluids or vehicles";
        return;
    }
    predictor *const p = run->predictor = calloc(1, sizeof *p);
    if (!p) {
        scene_fail(&run->scene, "out of memory");
        return;
    }
    p->dt = run->dt;
    p->max_cost = max_cost;
    p->bodies = calloc(run->scene.body_count + 1, sizeof *p->bodies);
    p->scratch = calloc(run->scene.body_count + 1, sizeof *p->scratch);
    if (!p->bodies || !p->scratch) scene_fail(&run->scene, "out of memory");
    while (run->steps < run->c->recipe.steps && scene_is_good(&run->scene) && !run->differs && !run->why_stopped)
        compare_step(run);
    free(p->bodies);
    free(p->scratch);
    free(p->scratch_joints);
    free(p);
}

static void report(const comparison *run, FILE *out)
{
    fprintf(out, "reference %s: ", run->scene.name);
    if (run->why_stopped || run->skipped) fputs(run->compared ? "PARTLY COMPARED: " : "NOT COMPARED: ", out);
    if (run->why_stopped)
        fprintf(out, "stopped after %" PRIu32 " of %" PRIu32 " steps: %s; ", run->steps, run->c->recipe.steps,
                run->why_stopped);
    if (run->skipped) fprintf(out, "%" PRIu64 " body-steps left out, first for %s; ", run->skipped, run->why_skipped);
    fprintf(out, "%" PRIu64 " body-steps agree", run->compared);
    if (run->widened)
        fprintf(out, ", %" PRIu64 " of them only within the wide tolerance", run->widened);
    else if (run->compared)
        fprintf(out, ", worst error %.0f%% of its tolerance", 100 * run->worst);
    fputc('\n', out);
    fflush(out);
}

steps_verdict check_steps(const steps_case *c, scene_options options, float dt, FILE *progress, FILE *errors)
{
    comparison run = {.c = c, .dt = dt, .errors = errors};
    if (scene_open(&run.scene, &c->recipe, options)) compare_steps(&run);
    scene_close(&run.scene);
    if (!scene_is_good(&run.scene)) fprintf(errors, "reference %s: %s\n", run.scene.name, run.scene.error);
    if (run.differs || !scene_is_good(&run.scene)) return STEPS_DIFFER;
    if (progress) report(&run, progress);
    return run.why_stopped || run.skipped ? STEPS_INCOMPLETE : STEPS_AGREE;
}
