/* carom_world_collide_shape. A distance query finds the colliders near the probe. Its filter's callback collides each
 * with the narrow phase's kernels, and then refuses it. */
#include "narrowphase/collide_mesh.h"
#include "shape/mesh/overlap.h"
#include "world/queries/arguments.h"

typedef struct collision {
    const carom_world *world;
    crm_query query;
    carom_query_filter filter; /* the caller's */
    crm_probe probe;
    crm_hit_list hits;
    carom_hit hit;       /* on the collider being visited */
    crm_shape_pair pair; /* the probe and that collider, if it is a mesh */
    carom_pos centre;    /* the probe's */
} collision;

/* `towards` is the normal from the probe to the collider, whose surface is `along` that from the point. */
static void add_point(collision *run, carom_pos point, carom_vec3 towards, float along, float gap)
{
    run->hit.point = pos_add(point, vec3_scale(towards, along));
    run->hit.normal = vec3_scale(towards, -1);
    run->hit.distance = gap;
    run->hit.started_inside = gap < 0;
    crm_hits_add(&run->hits, &run->hit);
}

static bool collide_triangles(void *context, const uint32_t *triangles, uint32_t count)
{
    collision *const run = context;
    crm_shape_pair pairs[CRM_MESH_WIDTH] = {0};
    for (uint32_t i = 0; i < count; i++) {
        pairs[i] = run->pair;
        pairs[i].offset =
            vec3_add(run->pair.offset, crm_narrow_to_triangle(&pairs[i].b, &pairs[i].detail_b, triangles[i]));
    }
    crm_pair_manifold found[CRM_MESH_WIDTH];
    crm_batch_kernels_for(run->world->backend)->collide(run->probe.shape->kind, CRM_TRIANGLE, count, pairs, found);
    for (uint32_t i = 0; i < count; i++) {
        run->hit.triangle = crm_mesh_user_index(run->pair.detail_b.source->mesh, triangles[i]);
        run->hit.material_index = crm_mesh_material_index(run->pair.detail_b.source->mesh, triangles[i]);
        for (uint32_t k = 0; k < crm_count_points(&found[i]); k++) {
            const crm_pair_point at = found[i].points[k];
            add_point(run, pos_add(run->centre, at.point), found[i].normal, at.gap, at.gap);
        }
    }
    return true;
}

static void collide_mesh(collision *run, const carom_shape *mesh, carom_pose pose)
{
    const crm_probe *const probe = &run->probe;
    run->centre = pos_add(probe->position, quat_rotate(probe->rotation, probe->shape->centre));
    run->pair = (crm_shape_pair){
        .a = {probe->rotation, probe->shape->geometry},
        .b = {pose.rotation, mesh->geometry},
        .offset = pos_sub(pos_add(pose.position, quat_rotate(pose.rotation, mesh->centre)), run->centre),
        .reach = probe->max_distance,
        .detail_a.source = probe->shape,
        .detail_b.source = mesh};
    const carom_quat back = quat_inverse(pose.rotation);
    const crm_mesh_sweep in_mesh = {quat_mul(back, probe->rotation),
                                    quat_rotate(back, pos_sub(probe->position, pose.position)), vec3_splat(0),
                                    probe->max_distance};
    const crm_obb box = crm_obb_of_shape(probe->shape), region = crm_obb_swept(&box, &in_mesh);
    crm_mesh_kernels_for(run->world->backend)->search(mesh->mesh, &region, NULL, collide_triangles, run);
}

static bool collide_with(void *context, carom_collider_id id, carom_body_id body)
{
    collision *const run = context;
    if (run->filter.accept && !run->filter.accept(run->filter.context, id, body)) return false;
    const crm_bodies *const bodies = &run->world->bodies;
    const crm_colliders *const colliders = &run->world->colliders;
    const uint32_t collider = (uint32_t)id.bits;
    const carom_shape *const shape = colliders->source[collider].shape;
    const carom_pose pose = {
        crm_collider_world_point(bodies, colliders, collider, vec3_splat(0)),
        quat_mul(bodies->rotation[crm_body_row(bodies, (uint32_t)body.bits)], colliders->placement[collider].rotation)};
    run->hit = crm_hit_on(&run->query, collider);
    if (shape->kind == CRM_TRIANGLE) {
        collide_mesh(run, shape, pose);
        return false;
    }
    carom_manifold manifold = {0};
    carom_collide(run->world->backend, run->probe.shape, &(carom_pose){run->probe.position, run->probe.rotation}, shape,
                  &pose, run->probe.max_distance, &manifold);
    for (const carom_contact_point *at = manifold.points; at < manifold.points + manifold.point_count; at++)
        add_point(run, at->position, at->normal, -at->depth / 2, -at->depth);
    return false;
}

carom_status carom_world_collide_shape_sized(const carom_world *world, const carom_probe *probe, float margin,
                                             const carom_query_filter *filter, carom_hit *hits, size_t hit_size,
                                             size_t capacity, size_t *count)
{
    CRM_USE_STANDARD_FLOATS(carom_world_collide_shape_sized, world, probe, margin, filter, hits, hit_size, capacity,
                            count);
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_world_collide_shape";
    collision run = {world, .probe = {CRM_PROBE_DISTANCE, .max_distance = margin},
                     .hits = {hits, hit_size, capacity, 0}};
    if (!(crm_check_world(&call, world) && crm_open_query(&call, world, "filter", filter, &run.query) &&
          crm_check_range(&call, "margin", margin, 0, CAROM_MAX_LENGTH) && crm_read_probe(&call, probe, &run.probe) &&
          crm_check_pointer(&call, "probe.shape", probe->shape) && crm_check_hits(&call, "hits", &run.hits) &&
          crm_check_pointer(&call, "count", count)))
        return call.status;
    run.filter = run.query.filter;
    run.query.filter.accept = collide_with;
    run.query.filter.context = &run;
    if (run.filter.accept) crm_world_begin_reading(world);
    crm_probe_kernels_for(world->backend)->run(&run.query, &run.probe, CRM_ALL_HITS, &run.hits);
    if (run.filter.accept) crm_world_end_reading(world);
    crm_hits_sort(&run.hits);
    crm_describe_hits(&run.query, &run.hits, run.hits.count);
    *count = run.hits.count;
    return CAROM_OK;
}
