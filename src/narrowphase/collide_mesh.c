/* Queries a mesh's BVH for the triangles near the other shape, and collides each. This file is not compiled per
 * backend, so `wide` is a single float here. */
#include "narrowphase/collide_mesh.h"

#include "core/assert.h"
#include "narrowphase/mesh/selection.h"
#include "shape/mesh/overlap.h"

/* A shape that touches more triangles is collided with them again for each point. */
enum { KEPT_MANIFOLDS = 128 };

typedef struct mesh_collision {
    carom_backend backend;
    const crm_shape_pair *whole;
    selection *chosen; /* NULL in the first pass, which finds the deepest triangle */
    wide_manifold deepest, kept[KEPT_MANIFOLDS];
    uint32_t count; /* of the triangles that have points */
} mesh_collision;

carom_vec3 crm_narrow_to_triangle(crm_oriented_shape *shape, crm_detail *detail, uint32_t id)
{
    if (detail->source->kind != CRM_TRIANGLE) return vec3_splat(0);
    carom_vec3 *const corner = detail->corner;
    crm_mesh_corners(detail->source->mesh, id, corner);
    const carom_vec3 centre = vec3_scale(vec3_add(vec3_add(corner[0], corner[1]), corner[2]), 1.0f / 3);
    detail->triangle_id = id;
    shape->geometry.core = vec3_splat(0);
    for (size_t i = 0; i < 3; i++) {
        corner[i] = vec3_sub(corner[i], centre);
        shape->geometry.core = vec3_splat(max_float(shape->geometry.core.x, vec3_length(corner[i])));
    }
    return quat_rotate(shape->rotation, vec3_sub(centre, detail->source->centre));
}

static void add_manifold(mesh_collision *run, const crm_pair_manifold *found, carom_vec3 centre_a)
{
    if (found->points[0].gap >= CRM_NO_GAP) return;
    wide_manifold manifold = {.normal = wide_vec3_splat(found->normal), .separation = found->separation};
    for (size_t i = 0; i < CAROM_MAX_MANIFOLD_POINTS; i++) {
        manifold.point[i] = wide_vec3_splat(vec3_add(centre_a, found->points[i].point));
        manifold.gap[i] = found->points[i].gap;
    }
    if (run->chosen) {
        offer_points(&manifold, run->chosen);
        return;
    }
    if (manifold.gap[0] < run->deepest.gap[0]) run->deepest = manifold;
    if (run->count < KEPT_MANIFOLDS) run->kept[run->count] = manifold;
    run->count++;
}

static bool visit_triangle_pairs(void *context, uint32_t id_a, const uint32_t *ids_b, uint32_t count)
{
    CRM_ASSERT(count <= CRM_MESH_WIDTH);
    mesh_collision *const run = context;
    crm_shape_pair first = *run->whole, pairs[CRM_MESH_WIDTH] = {0};
    const carom_vec3 centre_a = crm_narrow_to_triangle(&first.a, &first.detail_a, id_a);
    for (uint32_t i = 0; i < count; i++) {
        pairs[i] = first;
        const carom_vec3 centre_b = crm_narrow_to_triangle(&pairs[i].b, &pairs[i].detail_b, ids_b[i]);
        pairs[i].offset = vec3_add(first.offset, vec3_sub(centre_b, centre_a));
    }
    crm_pair_manifold found[CRM_MESH_WIDTH];
    crm_batch_kernels_for(run->backend)
        ->collide(first.detail_a.source->kind, first.detail_b.source->kind, count, pairs, found);
    for (uint32_t i = 0; i < count; i++) add_manifold(run, &found[i], centre_a);
    return true;
}

static bool visit_triangles_of_b(void *context, const uint32_t *ids, uint32_t count)
{
    return visit_triangle_pairs(context, 0, ids, count);
}

static bool visit_triangles_of_a(void *context, const uint32_t *ids, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) visit_triangle_pairs(context, ids[i], &(uint32_t){0}, 1);
    return true;
}

/* The shape's pose in the mesh's axes, as a sweep of zero length. `offset` runs from the mesh's centre to the
 * shape's. */
static crm_mesh_sweep pose_in_mesh(carom_quat rotation, const carom_shape *shape, carom_quat mesh_rotation,
                                   const carom_shape *mesh, carom_vec3 offset, float margin)
{
    const carom_quat back = quat_inverse(mesh_rotation);
    const carom_vec3 origin = quat_rotate(back, vec3_sub(offset, quat_rotate(rotation, shape->centre)));
    return (crm_mesh_sweep){quat_mul(back, rotation), vec3_add(mesh->centre, origin), {0, 0, 0}, margin};
}

static void visit_triangles(mesh_collision *run)
{
    const crm_shape_pair *const whole = run->whole;
    const carom_shape *const a = whole->detail_a.source, *const b = whole->detail_b.source;
    const crm_mesh_sweep relative =
        b->kind == CRM_PLANE
            ? pose_in_mesh(whole->b.rotation, b, whole->a.rotation, a, whole->offset, whole->reach)
            : pose_in_mesh(whole->a.rotation, a, whole->b.rotation, b, vec3_scale(whole->offset, -1), whole->reach);
    const crm_mesh_kernels *const kernels = crm_mesh_kernels_for(run->backend);
    if (b->kind == CRM_PLANE) {
        const crm_obb below = crm_obb_below_plane(a->mesh, &relative);
        kernels->search(a->mesh, &below, NULL, visit_triangles_of_a, run);
    } else if (a->kind == CRM_TRIANGLE) {
        crm_mesh_query_pairs(kernels, a->mesh, b->mesh, &relative, visit_triangle_pairs, run);
    } else {
        const crm_obb box = crm_obb_of_shape(a), region = crm_obb_swept(&box, &relative);
        kernels->search(b->mesh, &region, NULL, visit_triangles_of_b, run);
    }
}

static void offer_triangles(void *context, selection *chosen)
{
    mesh_collision *const run = context;
    offer_points(&run->deepest, run->chosen = chosen);
    if (run->count > KEPT_MANIFOLDS)
        visit_triangles(run);
    else
        for (uint32_t i = 0; i < run->count; i++) offer_points(&run->kept[i], chosen);
}

crm_pair_manifold crm_collide_whole_mesh(carom_backend backend, const crm_shape_pair *whole)
{
    CRM_ASSERT(whole->detail_a.source->kind == CRM_TRIANGLE || whole->detail_b.source->kind == CRM_TRIANGLE);
    mesh_collision run;
    run.backend = backend;
    run.whole = whole;
    run.chosen = NULL;
    run.count = 0;
    run.deepest = (wide_manifold){0};
    clear_points_from(&run.deepest, 0);
    visit_triangles(&run);
    selection chosen;
    select_points(offer_triangles, &run,
                  min_float(whole->detail_a.source->inner_radius, whole->detail_b.source->inner_radius), 0, &chosen);

    const wide_manifold *const best = &chosen.manifold;
    const wide_vec3 normal = run.deepest.normal;
    crm_pair_manifold found = {.normal = {normal.x, normal.y, normal.z}, .separation = run.deepest.separation};
    for (size_t i = 0; i < CAROM_MAX_MANIFOLD_POINTS; i++)
        found.points[i] = (crm_pair_point){{best->point[i].x, best->point[i].y, best->point[i].z}, best->gap[i]};
    return found;
}
