/* From a cloud of points to a shape: checks, the draft, and the tables and mass that follow from it. */
#include "core/checksum.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "core/memory.h"
#include "shape/hull/draft.h"
#include "shape/tensor.h"

#include <stdio.h>
#include <string.h>

/* Along the cloud's longest side. The product of three such lengths, six times over, fits 63 bits. */
#define GRID_STEPS 0x1p20
/* Noise is what the grid rounds away, and what floats did before it: more, for a cloud far from its origin. */
#define GRID_NOISE 4.0      /* steps */
#define FLOAT_NOISE 0x1p-23 /* of the largest coordinate */

/* Noise leaves vertices in the middle of faces and edges. Wrapping again without them seldom takes a second round. */
enum { MAX_TIDYING_ROUNDS = 4 };

typedef struct extent {
    carom_vec3 low, high;
} extent;

static extent extent_of(const carom_vec3 *points, size_t count)
{
    extent box = {points[0], points[0]};
    for (size_t i = 1; i < count; i++) {
        const carom_vec3 p = points[i];
        box.low = (carom_vec3){min_float(box.low.x, p.x), min_float(box.low.y, p.y), min_float(box.low.z, p.z)};
        box.high = (carom_vec3){max_float(box.high.x, p.x), max_float(box.high.y, p.y), max_float(box.high.z, p.z)};
    }
    return box;
}

static float largest_part(carom_vec3 a) { return max_float(fabsf(a.x), max_float(fabsf(a.y), fabsf(a.z))); }

static bool check_points(crm_call *call, const carom_vec3 *points, size_t count)
{
    if (!(crm_check_range(call, "count", (double)count, 4, CAROM_MAX_HULL_POINTS) &&
          crm_check_pointer(call, "points", points)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const carom_vec3 size = vec3_abs(points[i]);
        if (size.x <= CAROM_MAX_LENGTH && size.y <= CAROM_MAX_LENGTH && size.z <= CAROM_MAX_LENGTH) continue;
        char field[32];
        snprintf(field, sizeof field, "points[%zu]", i);
        return crm_check_vec3(call, field, points[i], -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH);
    }
    return true;
}

static void lay_on_grid(crm_hull_draft *draft, uint32_t count)
{
    const extent box = extent_of(draft->points, count);
    const float longest = largest_part(vec3_sub(box.high, box.low));
    const double scale = longest < CAROM_MIN_LENGTH ? 0 : GRID_STEPS / longest;
    draft->tolerance = GRID_NOISE + FLOAT_NOISE * scale * max_float(largest_part(box.low), largest_part(box.high));
    for (uint32_t i = 0; i < count; i++) {
        const carom_pos at =
            exact_add_scaled((carom_pos){0.5, 0.5, 0.5}, exact_between(box.low, draft->points[i]), scale);
        draft->grid[i] =
            (crm_grid_point){{(int32_t)at.x, (int32_t)at.y, (int32_t)at.z}, i + 1 < count ? i + 1 : CRM_NO_POINT};
    }
}

static bool fill_draft(crm_call *call, crm_hull_draft *draft)
{
    for (uint32_t round = 0, first = 0; round <= MAX_TIDYING_ROUNDS && first != CRM_NO_POINT; round++) {
        if (!crm_draft_wrap(call, draft, first)) return false;
        crm_draft_merge(draft);
        first = crm_draft_list_corners(draft);
    }
    return true;
}

static carom_vec3 point_in_slot(const crm_hull_draft *draft, size_t slot)
{
    return draft->points[draft->point_in[slot]];
}

static carom_vec3 rounded(carom_pos a, double divisor)
{
    return (carom_vec3){(float)(a.x / divisor), (float)(a.y / divisor), (float)(a.z / divisor)};
}

/* The sides of triangles that part two faces. */
typedef struct borders {
    struct {
        uint8_t from, to, left, right;
    } of[3 * CRM_DRAFT_TRIANGLES];
    uint32_t count, vertex_count;
    uint8_t slot_of[CAROM_MAX_HULL_VERTICES];
} borders;

static void find_borders(const crm_hull_draft *draft, borders *found)
{
    uint8_t number[CRM_DRAFT_SLOTS] = {0}; /* each slot's vertex, plus one */
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        const crm_draft_triangle *const triangle = &draft->triangles[t];
        for (size_t i = 0; i < 3; i++) {
            const uint8_t ends[2] = {triangle->corner[i], triangle->corner[(i + 1) % 3]};
            const uint8_t right = crm_draft_neighbour(draft, triangle, i)->face;
            if (right == triangle->face) continue;
            for (size_t end = 0; end < 2; end++) {
                if (number[ends[end]]) continue;
                found->slot_of[found->vertex_count++] = ends[end];
                number[ends[end]] = (uint8_t)found->vertex_count;
            }
            found->of[found->count].from = (uint8_t)(number[ends[0]] - 1);
            found->of[found->count].to = (uint8_t)(number[ends[1]] - 1);
            found->of[found->count].left = triangle->face;
            found->of[found->count++].right = right;
        }
    }
}

static crm_hull *allocate_hull(const carom_allocator *allocator, uint32_t vertices, uint32_t edges, uint32_t faces)
{
    const size_t bytes = CRM_ALIGNMENT + vertices * (sizeof(crm_hull_vertex) + sizeof(carom_vec3)) +
                         edges * (sizeof(crm_hull_edge) + sizeof(uint32_t)) + faces * sizeof(crm_hull_plane) +
                         (faces + 1) * sizeof(uint32_t);
    _Static_assert(sizeof(crm_hull) <= CRM_ALIGNMENT, "the arrays start a cache line in");
    crm_hull *const hull = crm_allocate(allocator, bytes);
    if (!hull) return NULL;
    *hull = (crm_hull){.vertex_count = vertices, .face_count = faces, .bytes = bytes};
    hull->vertices = (crm_hull_vertex *)((char *)hull + CRM_ALIGNMENT);
    hull->edges = (crm_hull_edge *)(hull->vertices + vertices);
    hull->planes = (crm_hull_plane *)(hull->edges + edges);
    hull->face_starts = (uint32_t *)(hull->planes + faces);
    hull->face_corners = hull->face_starts + faces + 1;
    hull->points = (carom_vec3 *)(hull->face_corners + edges);
    return hull;
}

static void fill_vertices(const borders *sides, carom_shape *model)
{
    const crm_hull *const hull = model->hull;
    const extent box = extent_of(hull->points, hull->vertex_count);
    model->centre = vec3_scale(vec3_add(box.low, box.high), 0.5f);
    for (uint32_t v = 0, edge = 0; v < hull->vertex_count; v++) {
        const uint32_t first = edge;
        for (uint32_t i = 0; i < sides->count; i++) {
            if (sides->of[i].from != v) continue;
            const carom_pos along = exact_between(hull->points[v], hull->points[sides->of[i].to]);
            hull->edges[edge++] = (crm_hull_edge){
                rounded(along, exact_length(along)), sides->of[i].to, {sides->of[i].left, sides->of[i].right}, 0};
        }
        const carom_vec3 at = vec3_sub(hull->points[v], model->centre);
        hull->vertices[v] = (crm_hull_vertex){at, (uint16_t)first, (uint16_t)(edge - first)};
        model->geometry.core = extent_of((carom_vec3[]){model->geometry.core, vec3_abs(at)}, 2).high;
        model->core_radius = max_float(model->core_radius, vec3_length(at));
    }
}

static void fill_faces(const borders *sides, crm_hull *hull)
{
    uint32_t corner = 0;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        uint8_t after[CAROM_MAX_HULL_VERTICES] = {0}, first = 0;
        for (uint32_t i = 0; i < sides->count; i++)
            if (sides->of[i].left == face) after[first = sides->of[i].from] = sides->of[i].to;

        hull->face_starts[face] = corner;
        carom_pos area = {0, 0, 0};
        uint8_t v = first;
        do {
            hull->face_corners[corner++] = v;
            area = exact_add_scaled(area,
                                    exact_cross(exact_between(hull->points[first], hull->points[v]),
                                                exact_between(hull->points[first], hull->points[after[v]])),
                                    1);
            v = after[v];
        } while (v != first);

        crm_hull_plane plane = {rounded(area, fmax(exact_length(area), 1e-300)), -INFINITY};
        for (uint32_t i = 0; i < hull->vertex_count; i++)
            plane.offset = max_float(plane.offset, vec3_dot(plane.normal, hull->vertices[i].at));
        hull->planes[face] = plane;
    }
    hull->face_starts[hull->face_count] = corner;
}

/* Each triangle makes a tetrahedron with the centre. Over one with corners 0, a, b and c, the integral of x x^T is
 * volume (a a^T + b b^T + c c^T + s s^T) / 20, where s = a + b + c. */
static void weigh(const crm_hull_draft *draft, carom_shape *model)
{
    double first[3] = {0}, second[3][3] = {{0}};
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        carom_pos p[4];
        for (size_t i = 0; i < 3; i++)
            p[i] = exact_between(model->centre, point_in_slot(draft, draft->triangles[t].corner[i]));
        p[3] = exact_add_scaled(exact_add_scaled(p[0], p[1], 1), p[2], 1);
        const double volume = exact_dot(p[0], exact_cross(p[1], p[2])) / 6;
        model->volume += volume;
        for (size_t k = 0; k < 4; k++) {
            const double x[3] = {p[k].x, p[k].y, p[k].z};
            for (size_t i = 0; i < 3; i++) {
                first[i] += volume * x[i] / 8;
                for (size_t j = 0; j < 3; j++) second[i][j] += volume * (x[i] * x[j]) / 20;
            }
        }
    }
    for (size_t i = 0; i < 3; i++) first[i] /= model->volume;
    crm_tensor tensor = {0};
    for (size_t i = 0; i < 3; i++) {
        for (size_t j = 0; j < 3; j++) {
            const double spread = second[i][j] / model->volume - first[i] * first[j];
            tensor.m[i][j] -= spread;
            for (size_t k = 0; i == j && k < 3; k++) tensor.m[k][k] += spread;
        }
    }
    const crm_principal principal = crm_tensor_principal(tensor);
    memcpy(model->unit_moments, principal.moments, sizeof principal.moments);
    model->principal_axes = principal.axes;

    const carom_vec3 middle = {(float)first[0], (float)first[1], (float)first[2]};
    model->centre_of_mass = vec3_add(model->centre, middle);
    model->inner_radius = model->core_radius;
    for (uint32_t face = 0; face < model->hull->face_count; face++) {
        const crm_hull_plane plane = model->hull->planes[face];
        const float clearance = plane.offset - vec3_dot(plane.normal, middle);
        if (clearance > 0) model->inner_radius = min_float(model->inner_radius, clearance);
    }
}

static void destroy(carom_shape *shape) { crm_release(&shape->allocator, shape->hull, shape->hull->bytes); }

static void finish(crm_call *call, const carom_allocator *allocator, const crm_hull_draft *draft, size_t point_count,
                   carom_shape **shape)
{
    static const crm_shape_hooks hooks = {.destroy = destroy};
    borders sides = {0};
    find_borders(draft, &sides);
    carom_shape model = {.kind = CRM_HULL, .hooks = &hooks, .allocator = *allocator};
    model.hull = allocate_hull(allocator, sides.vertex_count, sides.count, draft->face_count);
    if (!model.hull) {
        crm_fail_memory(call);
        return;
    }
    for (uint32_t v = 0; v < sides.vertex_count; v++) model.hull->points[v] = point_in_slot(draft, sides.slot_of[v]);
    fill_vertices(&sides, &model);
    fill_faces(&sides, model.hull);
    weigh(draft, &model);
    model.hash = crm_checksum(0, draft->points, point_count * sizeof *draft->points);
    if (crm_shape_create(call, allocator, &model, shape) != CAROM_OK) destroy(&model);
}

carom_status crm_hull_create(crm_call *call, const carom_allocator *allocator, const carom_vec3 *points, size_t count,
                             carom_shape **shape)
{
    carom_allocator chosen;
    if (!(crm_check_pointer(call, "shape", shape) && crm_choose_allocator(call, "allocator", allocator, &chosen) &&
          check_points(call, points, count)))
        return call->status;
    const size_t bytes = sizeof(crm_hull_draft) + count * sizeof(crm_grid_point);
    crm_hull_draft *const draft = crm_allocate(&chosen, bytes);
    if (!draft) return crm_fail_memory(call);
    draft->points = points;
    draft->grid = (crm_grid_point *)(draft + 1);
    lay_on_grid(draft, (uint32_t)count);
    if (fill_draft(call, draft)) finish(call, &chosen, draft, count, shape);
    crm_release(&chosen, draft, bytes);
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
