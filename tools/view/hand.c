/* Mouse picking and dragging, and the orbit camera. */
#include "view/hand.h"

#include "core/math.h"

#define ORBIT_PER_PIXEL 0.006f /* rad */
#define ZOOM_PER_NOTCH 1.15f
#define MAX_PITCH 1.55f

/* Springs pull the point that was clicked to the pointer, and dampers keep the body from spinning about it. */
static void grab(hand *h, scene *s, const window *w)
{
    carom_query_filter filter = carom_query_filter_default();
    filter.motions = CAROM_QUERY_DYNAMIC;
    const carom_ray ray = window_pointer_ray(w);
    carom_ray_hit hit;
    carom_body_state body;
    if (carom_world_cast_rays(s->world, &ray, 1, &filter, &hit) != CAROM_OK || !hit.body.bits ||
        !scene_require(s, carom_body_get_state(s->world, hit.body, &body)))
        return;

    const carom_quat back = quat_inverse(body.rotation);
    carom_general_joint_def def = carom_general_joint_def_default();
    def.a.position = h->target = hit.point;
    def.b = (carom_joint_frame){hit.body, pos_add((carom_pos){0}, quat_rotate(back, pos_sub(hit.point, body.position))),
                                back};
    def.collide = true;
    if (!scene_require(s, carom_joint_create_general(s->world, &def, &h->joint))) return;

    carom_motor spring = carom_motor_default(), damper = carom_motor_default();
    spring.spring = carom_spring_at_frequency(5, 1);
    damper.spring = (carom_spring){.damping = 10, .per_mass = 1};
    for (carom_joint_axis axis = CAROM_ALONG_X; axis <= CAROM_ABOUT_Z; axis++)
        scene_require(s, carom_joint_set_motor(s->world, h->joint, axis, axis <= CAROM_ALONG_Z ? &spring : &damper));
}

/* The target moves in a plane that faces the camera. */
static void pull(hand *h, scene *s, const window *w)
{
    const carom_vec3 ahead = pos_sub(w->camera.target, window_pointer_ray(w).origin);
    carom_general_joint_def def = carom_general_joint_def_default();
    if (!window_pointer_on_plane(w, h->target, ahead, &h->target) ||
        !scene_require(s, carom_joint_get_def(s->world, h->joint, &def)))
        return;
    def.a.position = h->target;
    scene_require(s, carom_joint_set_def(s->world, h->joint, &def));
}

static void let_go(hand *h, scene *s)
{
    if (h->joint.bits) scene_require(s, carom_joint_destroy(s->world, h->joint));
    *h = (hand){0};
}

static float clamp(float value, float low, float high) { return min_float(max_float(value, low), high); }

static void move_camera(window *w, bool may_orbit)
{
    camera *const c = &w->camera;
    const float right = (float)w->input.moved_x, down = (float)w->input.moved_y;
    if (w->input.other_held) {
        const lens l = lens_of(*c, CAMERA_TAN_HALF_FOV, w->width, w->height);
        c->target = pos_add(l.eye, lens_ray(&l, (float)l.width / 2 - right, (float)l.height / 2 - down, c->distance));
    } else if (may_orbit && (w->input.left_held || w->input.released)) {
        c->yaw -= ORBIT_PER_PIXEL * right;
        c->pitch = clamp(c->pitch + ORBIT_PER_PIXEL * down, -MAX_PITCH, MAX_PITCH);
    }
    c->distance = clamp(c->distance * powf(ZOOM_PER_NOTCH, (float)-w->input.wheel), CAROM_MIN_LENGTH, CAROM_MAX_LENGTH);
}

carom_body_id hand_pointed_body(const scene *s, const window *w)
{
    carom_query_filter filter = carom_query_filter_default();
    filter.motions = CAROM_QUERY_DYNAMIC | CAROM_QUERY_KINEMATIC;
    const carom_ray ray = window_pointer_ray(w);
    carom_ray_hit hit;
    return carom_world_cast_rays(s->world, &ray, 1, &filter, &hit) == CAROM_OK ? hit.body : (carom_body_id){0};
}

void hand_update(hand *h, scene *s, window *w)
{
    if (w->input.clicked) grab(h, s, w);
    move_camera(w, !h->joint.bits);
    if (!w->input.left_held) let_go(h, s);
    if (h->joint.bits) pull(h, s, w);
}
