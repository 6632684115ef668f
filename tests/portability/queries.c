/* Queries against the pile and lone shapes, and a mover that walks through the pile. */
#include "tour.h"

enum { RAYS = 19, MAX_HITS = 256 };

static void note_hits(tour *t, const carom_hit *hits, size_t count)
{
    tour_record_count(t, count);
    tour_record(t, hits, (count < MAX_HITS ? count : MAX_HITS) * sizeof *hits);
}

static void cast_rays(tour *t)
{
    carom_ray rays[RAYS] = {0};
    carom_hit hits[MAX_HITS] = {0};
    size_t ends[RAYS] = {0};
    for (size_t i = 0; i < RAYS; i++) {
        rays[i].origin = any_position(t);
        rays[i].translation = any_vec3(t, -5, 3);
    }
    CALL(t, carom_world_cast_rays(t->world, rays, RAYS, NULL, hits));
    note_hits(t, hits, RAYS);
    CALL(t, carom_world_cast_rays_all(t->world, rays, RAYS, NULL, hits, MAX_HITS, ends));
    note_hits(t, hits, ends[RAYS - 1]);
    /* Which collider this finds may depend on the backend. */
    CALL(t, carom_world_cast_rays_any(t->world, rays, RAYS, NULL, hits));
    for (size_t i = 0; i < RAYS; i++) tour_record_count(t, hits[i].collider.bits != 0);
}

static void probe_with(tour *t, const carom_shape *shape)
{
    carom_probe probe = carom_probe_default();
    probe.shape = shape;
    probe.position = any_position(t);
    probe.rotation = any_rotation(t);
    const carom_vec3 way = any_vec3(t, -3, 1);
    carom_hit hits[MAX_HITS] = {0};
    size_t count = 0;
    CALL(t, carom_world_cast_shape(t->world, &probe, way, NULL, hits));
    note_hits(t, hits, 1);
    CALL(t, carom_world_find_closest(t->world, &probe, 3, NULL, hits));
    note_hits(t, hits, 1);
    CALL(t, carom_world_cast_shape_all(t->world, &probe, way, NULL, hits, MAX_HITS, &count));
    note_hits(t, hits, count);
    CALL(t, carom_world_find_within(t->world, &probe, 1.1f, NULL, hits, MAX_HITS, &count));
    note_hits(t, hits, count);
    CALL(t, carom_world_overlap_shape(t->world, &probe, NULL, hits, MAX_HITS, &count));
    note_hits(t, hits, count);
    CALL(t,
         carom_world_overlap_box(t->world, (carom_pos){1.1, 0.1, 1.1}, probe.position, NULL, hits, MAX_HITS, &count));
    note_hits(t, hits, count);
    CALL(t, carom_world_overlap_point(t->world, probe.position, NULL, hits, MAX_HITS, &count));
    note_hits(t, hits, count);
}

static void query_one_target(tour *t, size_t shape)
{
    carom_probe probes[TOUR_MESH];
    carom_vec3 ways[TOUR_MESH];
    for (size_t i = 0; i < TOUR_MESH; i++) {
        probes[i] = carom_probe_default();
        probes[i].shape = t->shapes[i];
        probes[i].position = any_position(t);
        ways[i] = any_vec3(t, -3, 1);
    }
    carom_hit hits[TOUR_MESH] = {0};
    CALL(t, carom_world_cast_shapes(t->world, probes, ways, TOUR_MESH, NULL, hits));
    note_hits(t, hits, TOUR_MESH);

    const carom_probe *const probe = &probes[shape % TOUR_MESH];
    carom_query_filter filter = carom_query_filter_default();
    filter.only_body = t->bodies[shape];
    carom_pose pose = {.position = {3.1, 1.1, 3.1}};
    pose.rotation = any_rotation(t);
    const carom_ray ray = {{3.1, 9.1, 3.1}, {0.1f, -19, 0.1f}, 0};
    CALL(t, carom_world_find_closest(t->world, probe, 9, &filter, &hits[0]));
    CALL(t, carom_shape_cast_ray(t->shapes[shape], &pose, &ray, NULL, &hits[1]));
    CALL(t, carom_shape_cast_shape(t->shapes[shape], &pose, probe, ways[0], NULL, &hits[2]));
    CALL(t, carom_shape_find_closest(t->shapes[shape], &pose, probe, 9, &hits[3]));
    note_hits(t, hits, 4);
}

void visit_queries(tour *t)
{
    take_steps(t, 3);
    for (size_t shape = 0; shape < TOUR_MESH; shape++) {
        cast_rays(t);
        probe_with(t, t->shapes[shape]);
    }
    probe_with(t, NULL);
    for (size_t shape = 0; shape < TOUR_SHAPES; shape++) query_one_target(t, shape);
}

void visit_mover(tour *t)
{
    carom_mover_def def = carom_mover_def_default();
    carom_mover mover = carom_mover_default();
    def.shape = t->shapes[TOUR_CAPSULE];
    mover.position = (carom_pos){1.1, 0.9, 1.3};
    for (int frame = 0; frame < 20; frame++) {
        mover.velocity.x = any_float(t, 1, 3);
        mover.velocity.z = any_float(t, 1, 3);
        CALL(t, carom_mover_move(t->world, &def, &mover, 0.07f));
        NOTE(t, mover);
        take_steps(t, 1);
    }
}
