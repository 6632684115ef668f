/* Plays a file's animation. A body is given the velocity that takes it to its next pose, so that it pushes and carries
 * what it meets on the way. */
#include "gltf/reader.h"

#include <string.h>

/* The last key at or before the time, or else the first. */
static size_t key_before(gltf_array times, double seconds)
{
    size_t low = 0, high = times.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(times.numbers[middle] <= seconds ? &low : &high) = middle;
    }
    return low;
}

/* The weights of two unit quaternions in their slerp at t, along the shorter arc. */
static void slerp_weights(const double *a, const double *b, double t, double weights[2])
{
    const double cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3], angle = acos(fmin(fabs(cosine), 1));
    weights[0] = angle > 0 ? sin((1 - t) * angle) / sin(angle) : 1 - t;
    weights[1] = copysign(angle > 0 ? sin(t * angle) / sin(angle) : t, cosine);
}

/* Outside its keys a track is clamped. A cubic key is an in-tangent, a value and an out-tangent. */
static void sample_track(const gltf_track *track, double seconds, size_t width, double *value)
{
    if (track->times.count == 0) return;
    const bool is_cubic = track->interpolation == GLTF_CUBIC;
    const size_t key = key_before(track->times, seconds), stride = is_cubic ? 3 * width : width;
    const double *const times = track->times.numbers + key;
    const double *const a = track->values.numbers + key * stride + (is_cubic ? width : 0);
    if (track->interpolation == GLTF_STEP || key + 1 == track->times.count || seconds <= times[0]) {
        memcpy(value, a, width * sizeof *value);
        return;
    }

    const double *const b = a + stride, span = times[1] - times[0], t = (seconds - times[0]) / span;
    double weights[2] = {1 - t, t};
    if (is_cubic) {
        weights[1] = t * t * (3 - 2 * t);
        weights[0] = 1 - weights[1];
    } else if (width == 4) {
        slerp_weights(a, b, t, weights);
    }
    for (size_t k = 0; k < width; k++) {
        value[k] = weights[0] * a[k] + weights[1] * b[k];
        if (is_cubic) value[k] += span * t * (1 - t) * ((1 - t) * (a + width)[k] - t * (b - width)[k]);
    }
}

gltf_transform crm_gltf_sample(const gltf_animation *animation, double seconds)
{
    gltf_trs trs = animation->rest;
    sample_track(&animation->tracks[GLTF_TRANSLATION], seconds, 3, trs.translation);
    sample_track(&animation->tracks[GLTF_ROTATION], seconds, 4, trs.rotation);
    sample_track(&animation->tracks[GLTF_SCALE], 0, 3, trs.scale);
    return crm_gltf_from_trs(&trs);
}

static void steer_body(const gltf_reader *reader, const gltf_node *node, float dt)
{
    carom_body_state now;
    if (!carom_body_exists(reader->world, node->body)) return;
    if (!crm_gltf_check(reader->log, carom_body_get_state(reader->world, node->body, &now))) return;
    /* Rounded as the body's is, so that a body at its goal gets exactly zero velocity. */
    const gltf_frame goal = crm_gltf_frame_of(&node->transform);
    const ref_quat delta = ref_compose(widen_turn(narrow_turn(goal.rotation)), ref_conjugate(widen_turn(now.rotation)));
    const ref_vec axis = {delta.x, delta.y, delta.z};
    const double sine = ref_length(axis), angle = copysign(2 * atan2(sine, fabs(delta.w)), delta.w);
    const ref_vec spin = ref_scale(axis, sine > 0 ? angle / sine / dt : 0);
    const ref_vec velocity = ref_scale(ref_sub(goal.origin, widen_pos(now.position)), 1.0 / dt);
    crm_gltf_check(reader->log, carom_body_set_velocity(reader->world, node->body, narrow(velocity), narrow(spin)));
}

static void move_collider(const gltf_reader *reader, carom_collider_id collider, const gltf_frame *frame)
{
    carom_collider_def def = carom_collider_def_default();
    if (!carom_collider_exists(reader->world, collider)) return;
    if (!crm_gltf_check(reader->log, carom_collider_get_def(reader->world, collider, &def))) return;
    def.position = narrow(frame->origin);
    def.rotation = narrow_turn(frame->rotation);
    crm_gltf_check(reader->log, carom_collider_set_def(reader->world, collider, &def));
}

static bool moves_on_its_body(const gltf_node *node) { return node->is_animated && node->is_simulated; }

static void move_joints(const gltf_reader *reader, const gltf_node *node)
{
    const gltf_node *const other = &reader->nodes[node->connected];
    if (!moves_on_its_body(node) && !moves_on_its_body(other)) return;
    for (size_t i = node->first_joint; i < node->first_joint + node->joint_count; i++) {
        if (!carom_joint_exists(reader->world, reader->joint_ids[i])) continue;
        carom_general_joint_def def = carom_general_joint_def_default();
        if (!crm_gltf_check(reader->log, carom_joint_get_def(reader->world, reader->joint_ids[i], &def))) return;
        def.a = crm_gltf_joint_frame(reader, node);
        def.b = crm_gltf_joint_frame(reader, other);
        crm_gltf_check(reader->log, carom_joint_set_def(reader->world, reader->joint_ids[i], &def));
    }
}

void crm_gltf_play(gltf_reader *reader, double seconds, float dt)
{
    for (size_t i = 0; i < reader->node_count; i++) {
        const size_t index = reader->order[i];
        gltf_node *const node = &reader->nodes[index];
        if (!node->is_animated || !node->has_physics) continue;
        if (node->animation) node->local = crm_gltf_sample(node->animation, seconds);
        const gltf_transform *const parent =
            node->parent == GLTF_NONE ? &reader->placement : &reader->nodes[node->parent].transform;
        node->transform = crm_gltf_compose(parent, &node->local);
        if (node->body_node == index) {
            steer_body(reader, node, dt);
        } else if (moves_on_its_body(node)) {
            const gltf_frame frame = crm_gltf_frame_on_body(reader, node);
            move_collider(reader, node->collider, &frame);
            move_collider(reader, node->trigger, &frame);
        }
    }
    for (size_t i = 0; i < reader->node_count; i++) move_joints(reader, &reader->nodes[i]);
}
