/* Creates a convex hull shape: checks the points, runs Quickhull, and derives the half-edges, planes and mass. */
#include "core/assert.h"
#include "core/checksum.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "core/memory.h"
#include "shape/hull/builder.h"
#include "shape/tensor.h"

#include <stdio.h>
#include <string.h>

/* Grid units along the cloud's longest axis. Six times the product of three such lengths fits in 63 bits. */
#define GRID_STEPS 0x1p20
/* The tolerance covers rounding to the grid, and the input's own float rounding, which grows with its distance from
 * the origin. */
#define GRID_NOISE 4.0      /* grid units */
#define FLOAT_NOISE 0x1p-23 /* of the largest coordinate */

/* Noise leaves vertices inside faces and on edges, so the hull is rebuilt without them. Once is usually enough. */
enum { MAX_REBUILDS = 4 };

typedef struct bounds {
    carom_vec3 low, high;
} bounds;

static bounds bounds_of(const carom_vec3 *points, size_t count)
{
    bounds aabb = {points[0], points[0]};
    for (size_t i = 1; i < count; i++) {
        const carom_vec3 p = points[i];
        aabb.low = (carom_vec3){min_float(aabb.low.x, p.x), min_float(aabb.low.y, p.y), min_float(aabb.low.z, p.z)};
        aabb.high = (carom_vec3){max_float(aabb.high.x, p.x), max_float(aabb.high.y, p.y), max_float(aabb.high.z, p.z)};
    }
    return aabb;
}

static float max_abs_component(carom_vec3 a) { return max_float(fabsf(a.x), max_float(fabsf(a.y), fabsf(a.z))); }

static bool check_points(crm_call *call, const carom_vec3 *points, size_t count)
{
    if (!(crm_check_range(call, "count", (double)count, 4, CAROM_MAX_HULL_POINTS) &&
          crm_check_pointer(call, "points", points)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const carom_vec3 magnitude = vec3_abs(points[i]);
        if (magnitude.x <= CAROM_MAX_LENGTH && magnitude.y <= CAROM_MAX_LENGTH && magnitude.z <= CAROM_MAX_LENGTH)
            continue;
        char field[32];
        snprintf(field, sizeof field, "points[%zu]", i);
        return crm_check_vec3(call, field, points[i], -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH);
    }
    return true;
}

static void snap_to_grid(crm_hull_builder *builder, uint32_t count)
{
    const bounds aabb = bounds_of(builder->points, count);
    const float longest = max_abs_component(vec3_sub(aabb.high, aabb.low));
    const double scale = longest < CAROM_MIN_LENGTH ? 0 : GRID_STEPS / longest;
    builder->tolerance =
        GRID_NOISE + FLOAT_NOISE * scale * max_float(max_abs_component(aabb.low), max_abs_component(aabb.high));
    for (uint32_t i = 0; i < count; i++) {
        const carom_pos at =
            exact_add_scaled((carom_pos){0.5, 0.5, 0.5}, exact_between(aabb.low, builder->points[i]), scale);
        builder->grid[i] =
            (crm_grid_point){{(int32_t)at.x, (int32_t)at.y, (int32_t)at.z}, i + 1 < count ? i + 1 : CRM_NO_POINT};
    }
}

static bool build_faces(crm_call *call, crm_hull_builder *builder)
{
    for (uint32_t round = 0, first = 0; round <= MAX_REBUILDS && first != CRM_NO_POINT; round++) {
        if (!crm_quickhull(call, builder, first)) return false;
        crm_hull_merge_faces(builder);
        first = crm_hull_list_corners(builder);
    }
    return true;
}

static carom_vec3 point_in_slot(const crm_hull_builder *builder, size_t slot)
{
    return builder->points[builder->point_of_slot[slot]];
}

static carom_vec3 divide_to_float(carom_pos a, double divisor)
{
    return (carom_vec3){(float)(a.x / divisor), (float)(a.y / divisor), (float)(a.z / divisor)};
}

/* The triangles' half-edges that lie between two different faces. These become the hull's edges. */
typedef struct face_edges {
    struct {
        uint8_t from, to;    /* vertices */
        uint8_t left, right; /* faces */
    } items[3 * CRM_HULL_MAX_TRIANGLES];
    uint32_t count, vertex_count;
    uint8_t slot_of[CAROM_MAX_HULL_VERTICES]; /* each vertex's slot in the builder */
} face_edges;

static void find_face_edges(const crm_hull_builder *builder, face_edges *found)
{
    uint8_t vertex_of_slot[CRM_HULL_SLOTS] = {0}; /* each slot's vertex, plus one */
    for (uint32_t t = 0; t < builder->triangle_count; t++) {
        const crm_hull_triangle *const triangle = &builder->triangles[t];
        for (size_t i = 0; i < 3; i++) {
            const uint8_t ends[2] = {triangle->corner[i], triangle->corner[(i + 1) % 3]};
            const uint8_t right = crm_hull_neighbour(builder, triangle, i)->face;
            if (right == triangle->face) continue;
            for (size_t end = 0; end < 2; end++) {
                if (vertex_of_slot[ends[end]]) continue;
                CRM_ASSERT(found->vertex_count < CAROM_MAX_HULL_VERTICES);
                found->slot_of[found->vertex_count++] = ends[end];
                vertex_of_slot[ends[end]] = (uint8_t)found->vertex_count;
            }
            found->items[found->count].from = (uint8_t)(vertex_of_slot[ends[0]] - 1);
            found->items[found->count].to = (uint8_t)(vertex_of_slot[ends[1]] - 1);
            found->items[found->count].left = triangle->face;
            found->items[found->count++].right = right;
        }
    }
}

crm_hull *crm_hull_allocate(const carom_allocator *allocator, uint32_t vertices, uint32_t edges, uint32_t faces)
{
    const uint32_t blocks = crm_hull_block_count(vertices);
    const size_t bytes = CRM_ALIGNMENT + blocks * sizeof(crm_hull_block) +
                         vertices * (sizeof(crm_hull_vertex) + sizeof(carom_vec3)) +
                         edges * (sizeof(crm_hull_edge) + sizeof(carom_vec3) + sizeof(uint32_t)) +
                         faces * sizeof(crm_hull_plane) + (faces + 1) * sizeof(uint32_t);
    _Static_assert(sizeof(crm_hull) <= CRM_ALIGNMENT, "the blocks start a cache line in");
    crm_hull *const hull = crm_allocate(allocator, bytes);
    if (!hull) return NULL;
    *hull = (crm_hull){.vertex_count = (uint16_t)vertices, .face_count = (uint16_t)faces, .bytes = (uint32_t)bytes};
    /* In this order, even a tetrahedron has room for CRM_HULL_READ_AHEAD. */
    hull->vertices = (crm_hull_vertex *)(crm_hull_blocks(hull) + blocks);
    hull->edges = (crm_hull_edge *)(hull->vertices + vertices);
    hull->face_points = (carom_vec3 *)(hull->edges + edges);
    hull->planes = (crm_hull_plane *)(hull->face_points + edges);
    hull->points = (carom_vec3 *)(hull->planes + faces);
    hull->face_starts = (uint32_t *)(hull->points + vertices);
    hull->face_corners = hull->face_starts + faces + 1;
    return hull;
}

void crm_hull_place_vertices(carom_shape *prototype)
{
    const crm_hull *const hull = prototype->hull;
    const bounds aabb = bounds_of(hull->points, hull->vertex_count);
    prototype->centre = vec3_scale(vec3_add(aabb.low, aabb.high), 0.5f);
    for (uint32_t v = 0; v < hull->vertex_count; v++) {
        const carom_vec3 at = hull->vertices[v].at = vec3_sub(hull->points[v], prototype->centre);
        prototype->geometry.core = bounds_of((carom_vec3[]){prototype->geometry.core, vec3_abs(at)}, 2).high;
        prototype->core_radius = max_float(prototype->core_radius, vec3_length(at));
    }
}

static void fill_edges(const face_edges *half_edges, crm_hull *hull)
{
    for (uint32_t v = 0, edge = 0; v < hull->vertex_count; v++) {
        const uint32_t first = edge;
        for (uint32_t i = 0; i < half_edges->count; i++) {
            if (half_edges->items[i].from != v) continue;
            const carom_pos along = exact_between(hull->points[v], hull->points[half_edges->items[i].to]);
            hull->edges[edge++] = (crm_hull_edge){divide_to_float(along, exact_length(along)),
                                                  half_edges->items[i].to,
                                                  {half_edges->items[i].left, half_edges->items[i].right},
                                                  0};
        }
        hull->vertices[v].first_edge = (uint16_t)first;
        hull->vertices[v].edge_count = (uint16_t)(edge - first);
    }
}

static void fill_faces(const face_edges *half_edges, crm_hull *hull)
{
    uint32_t corner = 0;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        uint8_t next_vertex[CAROM_MAX_HULL_VERTICES] = {0}, first = 0;
        for (uint32_t i = 0; i < half_edges->count; i++)
            if (half_edges->items[i].left == face)
                next_vertex[first = half_edges->items[i].from] = half_edges->items[i].to;

        hull->face_starts[face] = corner;
        carom_pos area = {0, 0, 0};
        uint8_t v = first;
        do {
            CRM_ASSERT(corner < half_edges->count);
            hull->face_corners[corner++] = v;
            area = exact_add_scaled(area,
                                    exact_cross(exact_between(hull->points[first], hull->points[v]),
                                                exact_between(hull->points[first], hull->points[next_vertex[v]])),
                                    1);
            v = next_vertex[v];
        } while (v != first);

        crm_hull_plane plane = {divide_to_float(area, fmax(exact_length(area), 1e-300)), -INFINITY};
        for (uint32_t i = 0; i < hull->vertex_count; i++)
            plane.offset = max_float(plane.offset, vec3_dot(plane.normal, hull->vertices[i].at));
        hull->planes[face] = plane;
    }
    CRM_ASSERT(corner == half_edges->count);
    hull->face_starts[hull->face_count] = corner;
}

/* Mass properties, as a sum of the tetrahedra that the triangles make with the centre (Blow and Binstock, "How to
 * find the inertia tensor (or other mass properties) of a 3D solid body represented by a triangle mesh").
 * Over a tetrahedron with vertices 0, a, b and c, and with s = a + b + c,
 *     integral of x x^T = volume (a a^T + b b^T + c c^T + s s^T) / 20
 * For the covariance C about the centre of mass, the inertia tensor is trace(C) 1 - C. */
static void compute_mass(const crm_hull_builder *builder, carom_shape *prototype)
{
    double first_moment[3] = {0}, second_moment[3][3] = {{0}};
    for (uint32_t t = 0; t < builder->triangle_count; t++) {
        carom_pos p[4];
        for (size_t i = 0; i < 3; i++)
            p[i] = exact_between(prototype->centre, point_in_slot(builder, builder->triangles[t].corner[i]));
        p[3] = exact_add_scaled(exact_add_scaled(p[0], p[1], 1), p[2], 1);
        const double volume = exact_dot(p[0], exact_cross(p[1], p[2])) / 6;
        prototype->volume += volume;
        for (size_t k = 0; k < 4; k++) {
            const double x[3] = {p[k].x, p[k].y, p[k].z};
            for (size_t i = 0; i < 3; i++) {
                first_moment[i] += volume * x[i] / 8;
                for (size_t j = 0; j < 3; j++) second_moment[i][j] += volume * (x[i] * x[j]) / 20;
            }
        }
    }
    for (size_t i = 0; i < 3; i++) first_moment[i] /= prototype->volume;
    crm_tensor tensor = {0};
    for (size_t i = 0; i < 3; i++) {
        for (size_t j = 0; j < 3; j++) {
            const double covariance = second_moment[i][j] / prototype->volume - first_moment[i] * first_moment[j];
            tensor.m[i][j] -= covariance;
            for (size_t k = 0; i == j && k < 3; k++) tensor.m[k][k] += covariance;
        }
    }
    const crm_principal principal = crm_tensor_principal(tensor);
    memcpy(prototype->unit_moments, principal.moments, sizeof principal.moments);
    prototype->principal_axes = principal.axes;

    const carom_vec3 centroid = {(float)first_moment[0], (float)first_moment[1], (float)first_moment[2]};
    prototype->centre_of_mass = vec3_add(prototype->centre, centroid);
    prototype->inner_radius = prototype->core_radius;
    for (uint32_t face = 0; face < prototype->hull->face_count; face++) {
        const crm_hull_plane plane = prototype->hull->planes[face];
        const float clearance = plane.offset - vec3_dot(plane.normal, centroid);
        if (clearance > 0) prototype->inner_radius = min_float(prototype->inner_radius, clearance);
    }
}

static void destroy(carom_shape *shape) { crm_release(&shape->allocator, shape->hull, shape->hull->bytes); }

static void copy_vertices(const crm_hull *hull)
{
    for (uint32_t v = 0; v < crm_hull_block_count(hull->vertex_count) * CRM_HULL_BLOCK; v++) {
        const carom_vec3 at = hull->vertices[v < hull->vertex_count ? v : 0].at;
        crm_hull_block *const block = crm_hull_blocks(hull) + v / CRM_HULL_BLOCK;
        block->x[v % CRM_HULL_BLOCK] = at.x;
        block->y[v % CRM_HULL_BLOCK] = at.y;
        block->z[v % CRM_HULL_BLOCK] = at.z;
    }
    for (uint32_t i = 0; i < hull->face_starts[hull->face_count]; i++)
        hull->face_points[i] = hull->vertices[hull->face_corners[i]].at;
}

carom_status crm_hull_finish(crm_call *call, const carom_allocator *allocator, carom_shape *prototype,
                             carom_shape **shape)
{
    copy_vertices(prototype->hull);
    static const crm_shape_hooks hooks = {.destroy = destroy};
    prototype->kind = CRM_HULL;
    prototype->hooks = &hooks;
    prototype->allocator = *allocator;
    if (crm_shape_create(call, allocator, prototype, shape) != CAROM_OK) destroy(prototype);
    return call->status;
}

static void create_shape(crm_call *call, const carom_allocator *allocator, const crm_hull_builder *builder,
                         size_t point_count, carom_shape **shape)
{
    face_edges half_edges = {0};
    find_face_edges(builder, &half_edges);
    carom_shape prototype = {0};
    prototype.hull = crm_hull_allocate(allocator, half_edges.vertex_count, half_edges.count, builder->face_count);
    if (!prototype.hull) {
        crm_fail_memory(call);
        return;
    }
    for (uint32_t v = 0; v < half_edges.vertex_count; v++)
        prototype.hull->points[v] = point_in_slot(builder, half_edges.slot_of[v]);
    crm_hull_place_vertices(&prototype);
    fill_edges(&half_edges, prototype.hull);
    fill_faces(&half_edges, prototype.hull);
    compute_mass(builder, &prototype);
    prototype.hash = crm_checksum(0, builder->points, point_count * sizeof *builder->points);
    crm_hull_finish(call, allocator, &prototype, shape);
}

carom_status crm_hull_create(crm_call *call, const carom_allocator *allocator, const carom_vec3 *points, size_t count,
                             carom_shape **shape)
{
    carom_allocator chosen;
    if (!(crm_check_pointer(call, "shape", shape) && crm_choose_allocator(call, "allocator", allocator, &chosen) &&
          check_points(call, points, count)))
        return call->status;
    const size_t bytes = sizeof(crm_hull_builder) + count * sizeof(crm_grid_point);
    crm_hull_builder *const builder = crm_allocate(&chosen, bytes);
    if (!builder) return crm_fail_memory(call);
    builder->points = points;
    builder->grid = (crm_grid_point *)(builder + 1);
    snap_to_grid(builder, (uint32_t)count);
    if (build_faces(call, builder)) create_shape(call, &chosen, builder, count, shape);
    crm_release(&chosen, builder, bytes);
    return call->status;
}

carom_status carom_shape_create_hull(const carom_allocator *allocator, const carom_vec3 *points, size_t count,
                                     carom_shape **shape)
{
    const crm_float_mode host = crm_float_mode_enter();
    crm_call call = CRM_CALL;
    crm_hull_create(&call, allocator, points, count, shape);
    crm_float_mode_restore(host);
    return call.status;
}
