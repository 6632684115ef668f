/* Finds what a batch of wheels may hit. They descend the BVHs together. Meshes, planes and boxes all give triangles, so
 * that wheels fill lanes whatever they stand on, and get a face's exact normal. */
#include "broadphase/tree_query.h"
#include "core/tuning.h"
#include "query/frame.h"
#include "query/wheel_targets.h"
#include "shape/mesh/overlap.h"

extern const crm_mesh_kernels WIDE_NAME(crm_mesh_kernels);

enum { MAX_TRIANGLES = 192, MAX_SHAPES = 32 };

typedef struct caster {
    const crm_query *query;
    const crm_joints *joints;
    crm_wheel_cast *casts;
    /* The wheel and the collider at hand. The start is in the collider's frame. */
    crm_wheel_cast *cast;
    uint32_t collider;
    carom_quat rotation;
    carom_pos start;
    carom_vec3 direction;
    uint32_t triangle_count, shape_count;
    wheel_target triangles[MAX_TRIANGLES], shapes[MAX_SHAPES];
} caster;

static void test_triangles(caster *s)
{
    WIDE_NAME(crm_cast_wheels_at_triangles)(s->query->colliders, s->triangles, s->triangle_count);
    s->triangle_count = 0;
}

static void test_shapes(caster *s)
{
    for (uint32_t first = 0, end = 0; first < s->shape_count; first = end) {
        const crm_shape_kind kind = s->shapes[first].kind;
        for (uint32_t i = first; i < s->shape_count; i++) {
            const wheel_target target = s->shapes[i];
            if (target.kind != kind) continue;
            s->shapes[i] = s->shapes[end];
            s->shapes[end++] = target;
        }
        WIDE_NAME(crm_cast_wheels_at_shapes)(s->query->colliders, s->shapes + first, end - first);
    }
    s->shape_count = 0;
}

/* The corner and the edges are in the collider's frame. A triangle that does not face the cast is left out. */
static void add_triangle(caster *s, const carom_pos *corner, const carom_vec3 edges[2], uint32_t triangle,
                         bool is_two_sided)
{
    const carom_vec3 area = vec3_cross(edges[0], edges[1]);
    const float facing = -vec3_dot(area, s->direction);
    if (!((is_two_sided ? fabsf(facing) : facing) > CRM_MIN_GROUND_COSINE * vec3_length(area))) return;
    carom_vec3 vectors[] = {pos_sub(*corner, s->start), edges[facing < 0], edges[facing > 0]};
    const size_t turned = s->rotation.x != 0 || s->rotation.y != 0 || s->rotation.z != 0 ? 3 : 0;
    WIDE_NO_UNROLL
    for (size_t i = 0; i < turned; i++) vectors[i] = quat_rotate(s->rotation, vectors[i]);
    s->triangles[s->triangle_count++] =
        (wheel_target){vectors[0],  triangle,     {vectors[1], 0}, {vectors[2].x, vectors[2].y, vectors[2].z, 0},
                       s->collider, CRM_TRIANGLE, s->cast};
    if (s->triangle_count == MAX_TRIANGLES) test_triangles(s);
}

static bool add_mesh_triangles(void *context, const uint32_t *triangles, uint32_t count)
{
    caster *const s = context;
    const crm_mesh *const mesh = s->query->colliders->source[s->collider].shape->mesh;
    for (uint32_t i = 0; i < count; i++) {
        carom_vec3 p[3];
        crm_mesh_corners(mesh, triangles[i], p);
        add_triangle(s, &(carom_pos){p[0].x, p[0].y, p[0].z},
                     (const carom_vec3[]){vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0])}, triangles[i],
                     mesh->sidedness == CRM_BOTH_SIDES);
    }
    return true;
}

/* Of the AABB that the wheel sweeps, in the axes of this direction and axle. */
static carom_vec3 half_extents(const crm_wheel_cast *cast, carom_vec3 direction, carom_vec3 axle)
{
    const carom_vec3 ahead = vec3_cross(direction, axle),
                     squares = vec3_add(vec3_mul(ahead, ahead), vec3_mul(direction, direction));
    const carom_vec3 disc =
        vec3_scale((carom_vec3){sqrtf(squares.x), sqrtf(squares.y), sqrtf(squares.z)}, cast->disc_radius);
    return vec3_add(vec3_add(disc, vec3_splat(cast->convex_radius)),
                    vec3_scale(vec3_abs(direction), 0.5f * cast->length));
}

static void add_mesh(caster *s, const crm_mesh *mesh)
{
    const crm_obb obb = {vec3_add(narrowed(s->start), vec3_scale(s->direction, 0.5f * s->cast->length)),
                         half_extents(s->cast, s->direction, quat_rotate(quat_inverse(s->rotation), s->cast->axle)),
                         QUAT_IDENTITY};
    WIDE_NAME(crm_mesh_kernels).search(mesh, &obb, NULL, add_mesh_triangles, s);
}

/* Adds the faces of a box that face the cast, cut down to the part near the wheel, so that a large box is as precise as
 * a small one. The cuts lie beyond the wheel's reach. A plane is the top of an endless box. */
static void add_box(caster *s, const double low[3], const double high[3])
{
    const double reach = 2 * (s->cast->length + s->cast->disc_radius + s->cast->convex_radius);
    const double start[] = {s->start.x, s->start.y, s->start.z};
    const float direction[] = {s->direction.x, s->direction.y, s->direction.z};
    double near[2][3];
    for (size_t axis = 0; axis < 3; axis++) {
        near[0][axis] = start[axis] - reach > low[axis] ? start[axis] - reach : low[axis];
        near[1][axis] = start[axis] + reach < high[axis] ? start[axis] + reach : high[axis];
        if (near[0][axis] > near[1][axis]) return;
    }
    WIDE_NO_UNROLL
    for (uint32_t half = 0; half < 6; half++) {
        const uint32_t axis = half / 2, end = half % 2;
        if (fabsf(direction[axis]) < CRM_MIN_GROUND_COSINE) continue;
        double corner[] = {near[end][0], near[end][1], near[end][2]};
        corner[axis] = direction[axis] < 0 ? high[axis] : low[axis];
        if (fabs(corner[axis] - start[axis]) > reach) continue;
        float edges[2][3] = {{0}};
        for (uint32_t i = 0; i < 2; i++) {
            const uint32_t other = (axis + 1 + i) % 3;
            edges[i][other] = (float)(near[!end][other] - near[end][other]);
        }
        add_triangle(
            s, &(carom_pos){corner[0], corner[1], corner[2]},
            (const carom_vec3[]){{edges[0][0], edges[0][1], edges[0][2]}, {edges[1][0], edges[1][1], edges[1][2]}},
            half, true);
    }
}

static void add_collider(caster *s)
{
    const carom_shape *const shape = s->query->colliders->source[s->collider].shape;
    const frame transform = crm_frame_of(s->query, s->collider);
    if (shape->kind != CRM_BOX && shape->kind < CRM_TRIANGLE) {
        s->shapes[s->shape_count++] = (wheel_target){pos_sub(point_to_world(transform, shape->centre), s->cast->start),
                                                     0,
                                                     shape->geometry,
                                                     transform.rotation,
                                                     s->collider,
                                                     shape->kind,
                                                     s->cast};
        if (s->shape_count == MAX_SHAPES) test_shapes(s);
        return;
    }
    s->rotation = transform.rotation;
    s->start = exact_rotate(quat_inverse(s->rotation), exact_sub(s->cast->start, transform.origin));
    s->direction = quat_rotate(quat_inverse(s->rotation), s->cast->direction);
    const carom_vec3 half = shape->geometry.core;
    double low[] = {-half.x, -half.y, -half.z}, high[] = {half.x, half.y, half.z};
    if (shape->kind == CRM_PLANE) {
        low[0] = low[1] = low[2] = -INFINITY;
        high[0] = high[2] = INFINITY;
        high[1] = 0;
    }
    if (shape->kind == CRM_TRIANGLE)
        add_mesh(s, shape->mesh);
    else
        add_box(s, low, high);
}

static bool add_overlaps(void *context, const uint32_t *queriers, const uint32_t *hits, uint32_t count)
{
    caster *const s = context;
    const crm_colliders *const colliders = s->query->colliders;
    for (uint32_t i = 0; i < count; i++) {
        s->cast = &s->casts[queriers[i]];
        s->collider = hits[i];
        const uint32_t body = colliders->body[s->collider];
        if (body != s->cast->chassis &&
            !(colliders->flags[s->collider] & (CRM_COLLIDER_SENSOR | CRM_COLLIDER_CHARACTER)) &&
            crm_filters_match(s->cast->filter, colliders->filter[s->collider]) &&
            !(s->joints->ids.live_count &&
              crm_joints_disable_collision(s->joints, s->query->bodies, s->cast->chassis, body)))
            add_collider(s);
    }
    return true;
}

static void cast_wheels(const crm_query *query, const crm_joints *joints, crm_wheel_cast *casts, uint32_t count)
{
    CRM_ASSERT(count <= CRM_QUERY_BATCH);
    crm_aabb aabbs[CRM_QUERY_BATCH];
    uint32_t queriers[CRM_QUERY_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        crm_wheel_cast *const cast = &casts[i];
        cast->hit.collider = cast->hit.triangle = 0;
        cast->rank = cast->length;
        const carom_vec3 centre = vec3_add(narrowed(cast->start), vec3_scale(cast->direction, 0.5f * cast->length));
        const carom_vec3 half =
            vec3_add(half_extents(cast, cast->direction, cast->axle), vec3_scale(vec3_abs(centre), 0x1p-21f));
        const carom_vec3 low = vec3_sub(centre, half), high = vec3_add(centre, half);
        aabbs[i] = (crm_aabb){{low.x, low.y, low.z, 0}, {high.x, high.y, high.z, 0}};
        queriers[i] = i;
    }
    caster s;
    s.query = query;
    s.joints = joints;
    s.casts = casts;
    s.triangle_count = s.shape_count = 0;
    WIDE_NO_UNROLL
    for (size_t tree = 0; tree < CRM_QUERY_TREES; tree++) {
        const crm_tree_query overlaps = {query->trees[tree], aabbs, NULL, add_overlaps, &s};
        if (overlaps.tree && count) WIDE_NAME(crm_query_tree_many)(&overlaps, queriers, count);
    }
    test_triangles(&s);
    test_shapes(&s);
}

const crm_wheel_caster WIDE_NAME(crm_wheel_caster) = {cast_wheels};
