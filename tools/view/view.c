/* The viewer's main loop: stepping, rewinding, keys and the text panel. */
#include "view/view.h"

#include "core/math.h"
#include "render/follow.h"
#include "view/hand.h"
#include "view/history.h"
#include "view/menu.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TIME_SMOOTHING 0.1 /* the newest step's weight in the times that are shown */

enum { STAGE_COUNT = 5, BAR_LENGTH = 20, MAX_SCENES = 64 };
enum { MENU_SETTLING_TICKS = 3 }; /* the menu is laid out from its last frame, so it lags its input */

static const char hint[] = "Space pause  <- -> step  R rewind  Home restart  B backend\n"
                           "C contacts  J joints  X bounds  W walls  G grid  V meshes  F frame  L follow  H hide";

typedef struct viewer {
    scene *scene;
    scene_options options;
    window *window;
    menu *menu; /* may be NULL */
    const scene_recipe *recipes[MAX_SCENES];
    const char *scene_names[MAX_SCENES];
    size_t scene_count, scene_index;
    uint32_t settling_ticks; /* until the menu's picture stops changing */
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

static void begin_scene(viewer *v)
{
    v->window->title = v->scene->name;
    v->window->visuals = v->scene->visuals;
    v->settling_ticks = MENU_SETTLING_TICKS;
    frame_action(v);
    keep_shapes(v);
}

static void end_scene(viewer *v)
{
    history_cut(&v->history, 0);
    while (v->shape_count) carom_shape_release(v->shapes[--v->shape_count]);
    free((void *)v->shapes);
    v->shapes = NULL;
    v->hand = (hand){0};
    v->step = 0;
    memset(v->stage_seconds, 0, sizeof v->stage_seconds);
}

static void switch_scene(viewer *v, size_t index)
{
    end_scene(v);
    scene_close(v->scene);
    v->scene_index = index;
    v->pause_step = VIEW_NEVER_PAUSE;
    if (scene_open(v->scene, v->recipes[index], v->options)) begin_scene(v);
}

/* The built-in scenes, and then the first one if it is a file. */
static void list_scenes(viewer *v, const scene_recipe *first)
{
    size_t count = 0;
    for (; scene_builtin(count) && count + 1 < MAX_SCENES; count++) v->recipes[count] = scene_builtin(count);
    while (v->scene_index < count && strcmp(v->recipes[v->scene_index]->name, first->name) != 0) v->scene_index++;
    if (v->scene_index == count) v->recipes[count++] = first;
    for (size_t i = 0; i < count; i++) {
        const char *const slash = strrchr(v->recipes[i]->name, '/');
        v->scene_names[i] = slash ? slash + 1 : v->recipes[i]->name;
    }
    v->scene_count = count;
}

/* They come from the world, because a rewind restores gravity and sleep. */
static bool read_settings(const viewer *v, menu_settings *settings, carom_vec3 *gravity)
{
    scene *const s = v->scene;
    if (!scene_require(s, carom_world_get_gravity(s->world, gravity))) return false;
    *settings = (menu_settings){.scene = v->scene_index, .gravity = 0 - gravity->y, .dt = v->dt};
    return scene_require(s, carom_world_get_backend(s->world, &settings->backend)) &&
           scene_require(s, carom_world_get_thread_count(s->world, &settings->thread_count)) &&
           scene_require(s, carom_world_is_sleep_allowed(s->world, &settings->allows_sleep));
}

/* Only changes are applied, as some settings wake every body. Returns whether the menu has taken the mouse. */
static bool obey_menu(viewer *v)
{
    scene *const s = v->scene;
    window *const w = v->window;
    menu_settings old;
    carom_vec3 gravity;
    if (w->input.key || w->input.released)
        v->settling_ticks = MENU_SETTLING_TICKS;
    else if (v->settling_ticks)
        v->settling_ticks--;
    w->draw_overlay = v->menu && !v->hides_text ? menu_draw : NULL;
    if (!w->draw_overlay || !read_settings(v, &old, &gravity)) return false;
    menu_settings now = old;
    const menu_input input = {w->width, w->height, w->input.x, w->input.y, w->input.wheel, w->input.left_held};
    const bool has_mouse = menu_update(v->menu, input, &now);

    v->dt = now.dt;
    if (now.gravity != old.gravity)
        scene_require(s, carom_world_set_gravity(s->world, (carom_vec3){gravity.x, 0 - now.gravity, gravity.z}));
    if (now.backend != old.backend)
        scene_require(s, carom_world_set_backend(s->world, v->options.backend = now.backend));
    if (now.thread_count != old.thread_count)
        scene_require(s, carom_world_set_thread_count(s->world, v->options.thread_count = now.thread_count));
    if (now.allows_sleep != old.allows_sleep) {
        v->options.stays_awake = !now.allows_sleep;
        scene_require(s, carom_world_set_sleep_allowed(s->world, now.allows_sleep));
    }
    if (now.scene != old.scene && scene_is_good(s)) switch_scene(v, now.scene);
    return has_mouse;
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
    case SDLK_v: w->visuals = w->visuals.count ? (visual_list){0} : v->scene->visuals; break;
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
    menu_settings settings;
    carom_vec3 gravity;
    carom_world_stats stats;
    uint64_t hash;
    if (!(read_settings(v, &settings, &gravity) && scene_require(s, carom_world_get_stats(s->world, &stats)))) return;
    char setup[64];
    snprintf(setup, sizeof setup, "%s x%" PRIu32 "%s", carom_backend_name(settings.backend), settings.thread_count,
             settings.allows_sleep ? "" : ", no sleep");
    if (v->is_paused && scene_require(s, carom_world_get_hash(s->world, &hash)))
        window_status(w, "%s, paused at step %" PRIu32 ", hash %016" PRIx64, setup, v->step, hash);
    else
        window_status(w, "%s, %s", setup, v->hand.joint.bits ? "dragging" : "running");
    w->hint = v->hides_text ? NULL : hint;
    if (v->hides_text) return;
    window_print(w, "%.2f s, %" PRIu32 " moving, %" PRIu32 " contacts", s->seconds, stats.moving_body_count,
                 stats.contact_count);
    print_times(v);
}

bool view_scene(scene *s, const scene_recipe *recipe, scene_options options, float dt, uint32_t pause_step)
{
    viewer v = {.scene = s, .options = options, .dt = dt, .pause_step = pause_step, .is_paused = pause_step == 0};
    window *const w = v.window = window_open(s->name, true);
    if (!w) return false;
    w->extras = DRAW_JOINTS;
    w->cuts_occluders = w->has_grid = true;
    list_scenes(&v, recipe);
    w->overlay = v.menu = menu_open(w->screen, v.scene_names, v.scene_count);
    begin_scene(&v);
    while (scene_is_good(s) && window_tick(w)) {
        const bool menu_has_mouse = obey_menu(&v);
        if (!scene_is_good(s)) break;
        if (!menu_has_mouse || v.hand.joint.bits) hand_update(&v.hand, s, w);
        obey_key(&v);
        const bool is_rewinding = window_key_is_held(SDLK_r) || w->input.key == SDLK_r;
        if (is_rewinding) step_back(&v);
        w->is_idle = v.is_paused && !is_rewinding && v.settling_ticks == 0;
        if (!v.is_paused) play(&v);
        follow(&v);
        print_panel(&v);
        window_show(w, s->world);
    }
    end_scene(&v);
    menu_close(v.menu);
    return window_close(w) && scene_is_good(s);
}
