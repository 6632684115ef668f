/* The submerged volume of each kind of convex shape, and its centre. */
#include "check/samples/random_convex.h"
#include "check/subjects.h"
#include "reference/submerged.h"
#include "solver/fluids/immersions.h"

#include <carom/draw.h>

/* Of the shape's volume, and of that times a metre. */
static const double flat_tolerance = 2e-5, round_tolerance = 3e-3;

static bool is_flat(const carom_shape *shape) { return shape->kind == CRM_BOX || shape->kind == CRM_HULL; }

/* From the shape's origin. */
static ref_part_below expected_part(const carom_shape *shape, ref_vec normal, double offset)
{
    enum { ROOM = 256 };
    const ref_convex round = {shape->kind == CRM_FRUSTUM ? REF_DISCS : REF_SPHERES,
                              2,
                              {{0, -shape->half_height, 0}, {0, shape->half_height, 0}},
                              {shape->bottom_radius, shape->top_radius}};
    if (!is_flat(shape)) return ref_submerge_round(&round, normal, offset);
    carom_vec3 positions[ROOM];
    uint32_t indices[ROOM][3];
    carom_tessellation surface = carom_tessellation_default();
    surface.vertex_count = surface.triangle_count = ROOM;
    surface.positions = positions;
    surface.indices = *indices;
    if (carom_shape_tessellate(shape, &surface) != CAROM_OK) return (ref_part_below){NAN, {0, 0, 0}};
    ref_part_below sum = {0};
    for (uint32_t i = 0; i < surface.triangle_count; i++) {
        const ref_vec corners[] = {widen(positions[indices[i][0]]), widen(positions[indices[i][1]]),
                                   widen(positions[indices[i][2]])};
        ref_submerge_triangle(corners, normal, offset, &sum);
    }
    return sum;
}

/* Half are upright, on their side, or nearly so. */
static carom_vec3 random_up(random_source *random)
{
    const carom_vec3 any = random_direction(random);
    const uint32_t kind = random_below(random, 8);
    if (kind >= 4) return any;
    const ref_vec axis = ref_scale(ref_axis(random_below(random, 3)), kind % 2 ? -1 : 1);
    return narrow(ref_unit(ref_add_scaled(axis, widen(any), kind < 2 ? 0 : 0.01)));
}

void check_submerged_volume(check_run *run)
{
    convex_sample samples[CHECK_MAX_COUNT] = {0};
    const carom_shape *shapes[CHECK_MAX_COUNT];
    crm_water_plane planes[CHECK_MAX_COUNT] = {0};
    crm_submerged parts[CHECK_MAX_COUNT];
    bool is_made = true;
    for (size_t i = 0; i < run->count; i++) {
        is_made &=
            random_convex(&run->random, (crm_shape_kind)random_below(&run->random, CRM_TRIANGLE), 12, &samples[i]);
        planes[i].normal = random_up(&run->random);
        planes[i].offset = random_float(&run->random, -0.8f, 0.8f);
    }
    for (size_t i = 0; i < CHECK_MAX_COUNT; i++) shapes[i] = samples[i < run->count ? i : 0].shape;
    if (check_that(run, 0, "the shapes are made", is_made))
        crm_fluid_kernels_for(run->backend)->submerge(shapes, planes, run->count, parts);
    for (size_t i = 0; i < run->count && is_made; i++) {
        const ref_vec normal = widen(planes[i].normal), centre = widen(shapes[i]->centre);
        const ref_part_below expected = expected_part(shapes[i], normal, planes[i].offset + ref_dot(normal, centre));
        const double tolerance = is_flat(shapes[i]) ? flat_tolerance : round_tolerance;
        check_near(run, i, "fraction", parts[i].fraction, expected.volume / shapes[i]->volume, tolerance);
        check_near_vec3(run, i, "moment", vec3_scale(parts[i].centre, parts[i].fraction),
                        ref_scale(ref_add_scaled(expected.moment, centre, -expected.volume), 1 / shapes[i]->volume),
                        tolerance);
    }
    for (size_t i = 0; i < run->count; i++) carom_shape_release(samples[i].shape);
}
