/* Saves, loads and checks a hull's arrays. The checks cover all that the kernels index or search for, but do not prove
 * that the hull is convex. */
#include "shape/saved/kinds.h"

_Static_assert(sizeof(crm_hull_edge) == 16 && sizeof(crm_hull_plane) == 16, "the format fixes these");

enum { POINTS, EDGES, PLANES, FACE_STARTS, FACE_CORNERS, ARRAYS };
/* By Euler's formula, for a hull of triangles. */
enum { MAX_FACES = 2 * CAROM_MAX_HULL_VERTICES - 4, MAX_EDGES = 3 * MAX_FACES };

static const struct {
    char tag[CRM_TAG_BYTES];
    uint32_t element_bytes;
} columns[ARRAYS] = {
    {"hull.points", sizeof(carom_vec3)},     {"hull.edges", sizeof(crm_hull_edge)},
    {"hull.planes", sizeof(crm_hull_plane)}, {"hull.face_starts", sizeof(uint32_t)},
    {"hull.face_corners", sizeof(uint32_t)},
};

static void *items_of(const crm_hull *hull, size_t array)
{
    void *const items[ARRAYS] = {hull->points, hull->edges, hull->planes, hull->face_starts, hull->face_corners};
    return items[array];
}

void crm_write_hull(crm_writer *writer, const crm_hull *hull)
{
    const uint32_t faces = hull->face_count, edges = hull->face_starts[faces];
    const uint32_t counts[ARRAYS] = {hull->vertex_count, edges, faces, faces + 1, edges};
    for (size_t i = 0; i < ARRAYS; i++)
        crm_write_column(writer, columns[i].tag, columns[i].element_bytes, counts[i], items_of(hull, i));
}

static bool refuse(const crm_reader *reader, size_t array, uint32_t index, const char *fault)
{
    return crm_refuse_element(reader, columns[array].tag, index, fault);
}

static bool is_unit(carom_vec3 v) { return fabsf(vec3_dot(v, v) - 1) <= 1e-5f; }

/* A bit for each vertex of a face. */
typedef uint8_t vertex_set[CAROM_MAX_HULL_VERTICES / 8];

static bool contains(const vertex_set set, uint32_t vertex) { return set[vertex / 8] >> vertex % 8 & 1; }

/* Also counts each vertex's half-edges: one leaves it on each of its faces. */
static bool check_faces(const crm_reader *reader, const carom_shape *prototype, uint32_t edge_count, vertex_set *faces)
{
    const crm_hull *const hull = prototype->hull;
    uint32_t at = 0;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        const crm_hull_plane plane = hull->planes[face];
        if (!(is_unit(plane.normal) && fabsf(plane.offset) <= 2 * prototype->core_radius))
            return refuse(reader, PLANES, face, "is out of range");
        const uint32_t end = hull->face_starts[face + 1];
        if (hull->face_starts[face] != at || end < at + 3 || end > edge_count ||
            (face + 1 == hull->face_count && end != edge_count))
            return refuse(reader, FACE_STARTS, face, "does not start a face");
        for (; at < end; at++) {
            const uint32_t vertex = hull->face_corners[at];
            if (vertex >= hull->vertex_count || contains(faces[face], vertex))
                return refuse(reader, FACE_CORNERS, at, "is out of range or repeated");
            faces[face][vertex / 8] |= (uint8_t)(1u << vertex % 8);
            hull->vertices[vertex].edge_count++;
        }
    }
    return true;
}

/* The narrow phase searches an edge's faces for the vertex that it leaves. */
static bool check_edges(const crm_reader *reader, const crm_hull *hull, vertex_set *faces)
{
    for (uint32_t vertex = 0, at = 0; vertex < hull->vertex_count; vertex++) {
        const uint32_t end = at + hull->vertices[vertex].edge_count;
        if (end == at) return refuse(reader, POINTS, vertex, "is on no face");
        hull->vertices[vertex].first_edge = (uint16_t)at;
        for (; at < end; at++) {
            const crm_hull_edge edge = hull->edges[at];
            bool is_valid =
                is_unit(edge.direction) && edge.end < hull->vertex_count && edge.end != vertex && !edge.unused;
            for (size_t side = 0; side < 2; side++)
                is_valid = is_valid && edge.face[side] < hull->face_count && contains(faces[edge.face[side]], vertex) &&
                           contains(faces[edge.face[side]], edge.end);
            if (!is_valid) return refuse(reader, EDGES, at, "is not an edge of its faces");
        }
    }
    return true;
}

static bool check_hull(const crm_reader *reader, carom_shape *prototype, uint32_t edge_count)
{
    const crm_hull *const hull = prototype->hull;
    for (uint32_t vertex = 0; vertex < hull->vertex_count; vertex++) {
        if (!crm_check_vec3(reader->call, columns[POINTS].tag, hull->points[vertex], -CAROM_MAX_LENGTH,
                            CAROM_MAX_LENGTH))
            return false;
        hull->vertices[vertex].edge_count = 0;
    }
    crm_hull_place_vertices(prototype);
    vertex_set faces[MAX_FACES] = {{0}};
    return crm_check_range(reader->call, "the hull's radius", prototype->core_radius, CAROM_MIN_LENGTH / 4, INFINITY) &&
           check_faces(reader, prototype, edge_count, faces) && check_edges(reader, hull, faces);
}

void crm_read_hull(crm_reader *reader, const carom_allocator *allocator, carom_shape **shape)
{
    uint32_t found[ARRAYS] = {0}, counts[ARRAYS];
    for (size_t i = 0; i < ARRAYS; i++)
        if (!crm_find_array(reader, columns[i].tag, columns[i].element_bytes, &found[i], &counts[i])) return;
    if (counts[POINTS] < 4 || counts[POINTS] > CAROM_MAX_HULL_VERTICES || counts[EDGES] > MAX_EDGES ||
        counts[PLANES] > MAX_FACES || counts[FACE_STARTS] != counts[PLANES] + 1 ||
        counts[FACE_CORNERS] != counts[EDGES]) {
        crm_refuse_as(reader->call, reader->type, "its columns have lengths that no hull has");
        return;
    }
    carom_shape prototype = {.hull = crm_hull_allocate(allocator, counts[POINTS], counts[EDGES], counts[PLANES])};
    if (!prototype.hull) {
        crm_fail_memory(reader->call);
        return;
    }
    bool is_read = true;
    for (size_t i = 0; is_read && i < ARRAYS; i++)
        is_read = crm_read_column(reader, found[i], items_of(prototype.hull, i));
    if (is_read && check_hull(reader, &prototype, counts[EDGES]))
        crm_hull_finish(reader->call, allocator, &prototype, shape);
    else
        crm_release(allocator, prototype.hull, prototype.hull->bytes);
}
