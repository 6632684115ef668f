/* The viewer's main loop: stepping, rewinding, keys and the text panel. */
#include "view/view.h"

#include "core/math.h"
#include "render/follow.h"
#include "view/hand.h"
#include "view/history.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define TIME_SMOOTHING 0.1 /* the newest step's weight in the times that are shown */

enum { STAGE_COUNT = 5, BAR_LENGTH = 20 };

static const char hint[] = "Space pause  <- -> step  R rewind  Home restart  B backend\n"
                           "C contacts  J joints  X bounds  W walls  G grid  F frame  L follow  H hide";

typedef struct viewer {
    scene *scene;
    scene_options options;
    window *window;
    hand hand;
    history history;
    carom_shape **shapes; /* of every collider, retained, for a new world */
    size_t shape_count;
    float dt;
    uint32_t step, pause_step;
    bool is_paused, hides_text;
    double owed_seconds; /* real time that has not been stepped yet */
    double fall_height;
    carom_pos followed_at; /* where the followed body was when the camera last moved with it */
    double stage_seconds[STAGE_COUNT];
} viewer;

static void frame_action(viewer *v)
{
    model_table models = {0};
    draw_list scenery = {0}, moving = {0};
    const footage now = {v->scene->world, &scenery, &moving, 1};
    draw_list_add_world(&scenery, now.world, DRAW_STATIC, &models, NULL);
    draw_list_add_world(&moving, now.world, DRAW_MOVING | DRAW_JOINTS, &models, NULL);
    if (v->step == 0) v->fall_height = framing_fall_height(now);
    v->window->camera = framing_camera(now, v->fall_height, (float)v->window->width / (float)v->window->height);
    if (follow_camera(now.world, v->scene->followed, &v->window->camera)) v->followed_at = v->window->camera.target;
    draw_list_free(&scenery);
    draw_list_free(&moving);
    model_table_clear(&models);
}

/* Follows the body under the pointer, or none. */
static void choose_followed(viewer *v)
{
    scene *const s = v->scene;
    const carom_body_id pointed = hand_pointed_body(s, v->window);
    s->followed = pointed.bits == s->followed.bits ? (carom_body_id){0} : pointed;
    if (follow_target(s->world, s->followed, &v->followed_at)) v->window->camera.target = v->followed_at;
}

/* The camera moves as far as the body did, which keeps the user's pan. It waits during a drag: the pointer would move
 * with it, and pull the body on without end. */
static void follow(viewer *v)
{
    const carom_pos before = v->followed_at;
    if (v->hand.joint.bits || !follow_target(v->scene->world, v->scene->followed, &v->followed_at)) return;
    v->window->camera.target = pos_add(v->window->camera.target, pos_sub(v->followed_at, before));
}

/* Returns how long the step took. */
static double step_on(viewer *v)
{
    scene *const s = v->scene;
    carom_world_stats stats;
    history_push(&v->history, s, v->step, v->hand.joint);
    if (!scene_step(s, v->dt) || !scene_require(s, carom_world_get_stats(s->world, &stats))) return INFINITY;
    const double seconds[STAGE_COUNT] = {stats.broad_phase_seconds, stats.narrow_phase_seconds, stats.impact_seconds,
                                         stats.solver_seconds, stats.integrator_seconds};
    const double weight = v->is_paused || v->step == 0 ? 1 : TIME_SMOOTHING;
    for (size_t i = 0; i < STAGE_COUNT; i++) v->stage_seconds[i] += weight * (seconds[i] - v->stage_seconds[i]);
    if (++v->step == v->pause_step) {
        v->is_paused = true;
        v->pause_step = VIEW_NEVER_PAUSE;
    }
    return stats.step_seconds;
}

/* Keeps up with real time if it can, and otherwise slows down. */
static void play(viewer *v)
{
    v->owed_seconds += WINDOW_TICK_SECONDS;
    double spent = 0;
    while (v->owed_seconds >= v->dt && !v->is_paused) {
        spent += step_on(v);
        v->owed_seconds = spent > WINDOW_TICK_SECONDS ? 0 : v->owed_seconds - v->dt;
    }
}

static void step_back(viewer *v)
{
    v->is_paused = true;
    if (v->history.count == 0) return;
    v->hand = (hand){0}; /* the restore removes its joint */
    v->step = history_pop(&v->history, v->scene, NULL, 0);
}

static void keep_shape(void *context, const carom_draw_shape *drawn)
{
    viewer *const v = context;
    carom_shape_retain(drawn->shape);
    v->shapes[v->shape_count++] = drawn->shape;
}

/* At the start, when no body is disabled yet and so all are drawn. */
static void keep_shapes(viewer *v)
{
    carom_world_stats stats;
    if (!scene_require(v->scene, carom_world_get_stats(v->scene->world, &stats))) return;
    carom_drawer drawer = carom_drawer_default();
    drawer.context = v;
    drawer.shape = keep_shape;
    v->shapes = calloc((size_t)stats.collider_count + 1, sizeof(carom_shape *));
    if (v->shapes)
        scene_require(v->scene, carom_world_draw(v->scene->world, &drawer));
    else
        scene_fail(v->scene, "out of memory");
}

/* carom_world_set_backend would do. This shows that a snapshot carries a run into another world. */
static void switch_backend(viewer *v)
{
    scene *const s = v->scene;
    carom_backend *const backend = &v->options.backend;
    if (!scene_require(s, carom_world_get_backend(s->world, backend))) return;
    do *backend = carom_backend_name(*backend + 1) ? *backend + 1 : CAROM_BACKEND_SCALAR;
    while (!carom_backend_is_available(*backend));

    const carom_world_def def = scene_world_def(v->options);
    carom_world *successor;
    history_push(&v->history, s, v->step, (carom_joint_id){0}); /* keeps the drag's joint */
    if (!scene_is_good(s) || !scene_require(s, carom_world_create(&def, &successor))) return;
    carom_world_destroy(s->world);
    s->world = successor;
    history_pop(&v->history, s, v->shapes, v->shape_count);
}

static void obey_key(viewer *v)
{
    window *const w = v->window;
    switch (w->input.key) {
    case SDLK_SPACE: v->is_paused = !v->is_paused; break;
    case SDLK_RIGHT:
        v->is_paused = true;
        step_on(v);
        break;
    case SDLK_HOME:
        history_cut(&v->history, 1);
        step_back(v);
        break;
    case SDLK_LEFT: step_back(v); break;
    case SDLK_b: switch_backend(v); break;
    case SDLK_c: w->extras ^= DRAW_CONTACTS; break;
    case SDLK_j: w->extras ^= DRAW_JOINTS; break;
    case SDLK_x: w->extras ^= DRAW_AABBS; break;
    case SDLK_w: w->cuts_occluders = !w->cuts_occluders; break;
    case SDLK_g: w->has_grid = !w->has_grid; break;
    case SDLK_l: choose_followed(v); break;
    case SDLK_f: frame_action(v); break;
    case SDLK_h: v->hides_text = !v->hides_text; break;
    default: break;
    }
}

static void print_times(const viewer *v)
{
    static const char *const names[STAGE_COUNT] = {"broad", "narrow", "impacts", "solver", "integrate"};
    double total = 0;
    for (size_t i = 0; i < STAGE_COUNT; i++) total += v->stage_seconds[i];
    window_print(v->window, "%-9s%7.3f ms", "step", 1e3 * total);
    for (size_t i = 0; i < STAGE_COUNT; i++)
        window_print(v->window, "%-9s%7.3f %.*s", names[i], 1e3 * v->stage_seconds[i],
                     total > 0 ? (int)((double)BAR_LENGTH * v->stage_seconds[i] / total + 0.5) : 0,
                     "====================");
}

static void print_panel(const viewer *v)
{
    scene *const s = v->scene;
    window *const w = v->window;
    carom_backend backend;
    carom_world_stats stats;
    uint64_t hash;
    if (!(scene_require(s, carom_world_get_backend(s->world, &backend)) &&
          scene_require(s, carom_world_get_stats(s->world, &stats))))
        return;
    if (v->is_paused && scene_require(s, carom_world_get_hash(s->world, &hash)))
        window_status(w, "%s, paused at step %" PRIu32 ", hash %016" PRIx64, carom_backend_name(backend), v->step,
                      hash);
    else
        window_status(w, "%s, %s", carom_backend_name(backend), v->hand.joint.bits ? "dragging" : "running");
    w->hint = v->hides_text ? NULL : hint;
    if (v->hides_text) return;
    window_print(w, "%.2f s, %" PRIu32 " moving, %" PRIu32 " contacts", s->seconds, stats.moving_body_count,
                 stats.contact_count);
    print_times(v);
}

bool view_scene(scene *s, scene_options options, float dt, uint32_t pause_step)
{
    viewer v = {.scene = s, .options = options, .dt = dt, .pause_step = pause_step, .is_paused = pause_step == 0};
    window *const w = v.window = window_open(s->name, true);
    if (!w) return false;
    w->extras = DRAW_JOINTS;
    w->cuts_occluders = w->has_grid = true;
    frame_action(&v);
    keep_shapes(&v);
    while (scene_is_good(s) && window_tick(w)) {
        hand_update(&v.hand, s, w);
        obey_key(&v);
        const bool is_rewinding = window_key_is_held(SDLK_r) || w->input.key == SDLK_r;
        if (is_rewinding) step_back(&v);
        w->is_idle = v.is_paused && !is_rewinding;
        if (!v.is_paused) play(&v);
        follow(&v);
        print_panel(&v);
        window_show(w, s->world);
    }
    history_cut(&v.history, 0);
    while (v.shape_count) carom_shape_release(v.shapes[--v.shape_count]);
    free((void *)v.shapes);
    return window_close(w) && scene_is_good(s);
}
