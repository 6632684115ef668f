/* Welds a mesh's vertices, and builds its half-edge adjacency. */
#include "core/assert.h"
#include "core/counting_sort.h"
#include "core/hash.h"
#include "shape/mesh/build.h"

#include <string.h>

#define NONE UINT32_MAX

/* On a non-manifold edge, a half-edge is compared with at most this many others on each side of it in sorted order.
 * That bounds the cost when thousands of triangles share an edge. */
enum { MAX_TWIN_CANDIDATES = 8 };

static uint32_t *allocate_none(const carom_allocator *allocator, size_t count)
{
    uint32_t *const words = crm_allocate(allocator, count * sizeof *words);
    if (words) memset(words, 0xFF, count * sizeof *words);
    return words;
}

static size_t table_size_for(size_t count)
{
    size_t size = 16;
    while (size < count + count / 2) size *= 2;
    return size;
}

/* Adding zero converts -0 to 0. */
static size_t hash_of(carom_vec3 vertex)
{
    const carom_vec3 position = vec3_add(vertex, vec3_splat(0));
    return (size_t)crm_hash_word(crm_hash_bytes(0, &position, sizeof position), 0);
}

/* Maps each vertex to the first one at its position, with an open-addressed hash table. */
static void find_duplicates(const carom_vec3 *vertices, size_t count, uint32_t *table, size_t table_size,
                            uint32_t *first_of)
{
    enum { PREFETCH_DISTANCE = 16 };
    CRM_ASSERT((table_size & (table_size - 1)) == 0);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (vertex + PREFETCH_DISTANCE < count)
            crm_prefetch(&table[hash_of(vertices[vertex + PREFETCH_DISTANCE]) & (table_size - 1)]);
        size_t at = hash_of(vertices[vertex]) & (table_size - 1);
        while (table[at] != NONE && !vec3_is_zero(vec3_sub(vertices[table[at]], vertices[vertex])))
            at = (at + 1) & (table_size - 1);
        if (table[at] == NONE) table[at] = vertex;
        first_of[vertex] = table[at];
    }
}

/* Vertices are numbered in order of first use by the sorted triangles, so that neighbours in space are neighbours in
 * memory. */
bool crm_mesh_weld(const carom_allocator *allocator, const carom_mesh_def *def, crm_mesh *mesh)
{
    const size_t table_size = table_size_for(def->vertex_count), word_count = def->vertex_count + table_size;
    uint32_t *const first_of = allocate_none(allocator, word_count);
    if (!first_of) return false;
    uint32_t *const remap = first_of + def->vertex_count; /* the table's memory is used again */
    find_duplicates(def->vertices, def->vertex_count, remap, table_size, first_of);
    memset(remap, 0xFF, def->vertex_count * sizeof *remap);
    for (uint32_t triangle = 0; triangle < mesh->triangle_slot_count; triangle++) {
        for (size_t i = 0; i < 3; i++) {
            uint32_t *const vertex = &mesh->triangles[triangle].vertex[i], *const number = &remap[first_of[*vertex]];
            const bool is_new = *number == NONE;
            *vertex = *number = min_u32(*number, mesh->vertex_count);
            mesh->vertex_count += is_new;
        }
    }
    mesh->vertices = crm_allocate(allocator, ((size_t)mesh->vertex_count + 1) * sizeof *mesh->vertices);
    if (mesh->vertices) mesh->vertices[mesh->vertex_count] = vec3_splat(0);
    for (size_t vertex = 0; mesh->vertices && vertex < def->vertex_count; vertex++)
        if (remap[vertex] != NONE) mesh->vertices[remap[vertex]] = def->vertices[vertex];
    crm_release(allocator, first_of, word_count * sizeof *first_of);
    return mesh->vertices != NULL;
}

/* `which` is 0 for the half-edge's start, 1 for its end and 2 for the opposite vertex. */
static uint32_t vertex_of(const crm_mesh *mesh, uint32_t half_edge, uint32_t which)
{
    CRM_ASSERT(half_edge / 4 < mesh->triangle_slot_count && half_edge % 4 < 3);
    static const uint8_t corner_at[] = {0, 1, 2, 0, 1};
    return mesh->triangles[half_edge / 4].vertex[corner_at[half_edge % 4 + which]];
}

static uint32_t lower_end(const crm_mesh *mesh, uint32_t half_edge)
{
    return min_u32(vertex_of(mesh, half_edge, 0), vertex_of(mesh, half_edge, 1));
}

static uint32_t upper_end(const crm_mesh *mesh, uint32_t half_edge)
{
    return max_u32(vertex_of(mesh, half_edge, 0), vertex_of(mesh, half_edge, 1));
}

/* A stable sort of all half-edges by one of their ends. `scratch` needs one word per half-edge and one per vertex. */
static void sort_half_edges(const crm_mesh *mesh, uint32_t (*key_of)(const crm_mesh *, uint32_t),
                            const uint32_t *half_edges, uint32_t *scratch, uint32_t *sorted)
{
    const uint32_t count = 3 * mesh->triangle_slot_count;
    for (uint32_t i = 0; i < count; i++) scratch[i] = key_of(mesh, half_edges[i]);
    crm_counting_sort(scratch, half_edges, count, mesh->vertex_count, scratch + count, sorted);
}

/* A pseudo-angle from 0 to 4, monotonic in the dihedral angle from the front of this half-edge's triangle to the
 * other's. A duplicate of the triangle itself sorts last. Of two coincident neighbours, the one with consistent
 * winding sorts first. */
static float pseudo_angle_to(const crm_mesh *mesh, uint32_t half_edge, uint32_t other)
{
    if (vertex_of(mesh, half_edge, 2) == vertex_of(mesh, other, 2)) return 5;
    const carom_vec3 start = mesh->vertices[vertex_of(mesh, half_edge, 0)];
    const carom_vec3 edge = vec3_sub(mesh->vertices[vertex_of(mesh, half_edge, 1)], start);
    const carom_vec3 along = vec3_scale(edge, 1 / vec3_length(edge));
    const carom_vec3 front = vec3_cross(along, vec3_sub(mesh->vertices[vertex_of(mesh, half_edge, 2)], start));
    const carom_vec3 to_opposite = vec3_sub(mesh->vertices[vertex_of(mesh, other, 2)], start);
    const float x = vec3_dot(to_opposite, vec3_cross(front, along)), y = vec3_dot(to_opposite, front);
    const float pseudo_cosine = x / (fabsf(x) + fabsf(y));
    const float winding_penalty = vertex_of(mesh, half_edge, 0) == vertex_of(mesh, other, 0) ? 1e-3f : 0;
    return (y > 0 ? 1 - pseudo_cosine : 3 + pseudo_cosine) + winding_penalty;
}

/* Chooses a twin for half_edges[own] among those on the same edge: the one whose triangle its front faces. */
static uint32_t choose_twin(const crm_mesh *mesh, const uint32_t *half_edges, uint32_t count, uint32_t own)
{
    CRM_ASSERT(own < count);
    if (count == 2) return half_edges[1 - own];
    uint32_t best = CRM_NO_HALF_EDGE;
    float min_angle = INFINITY;
    for (uint32_t i = own - min_u32(own, MAX_TWIN_CANDIDATES); i < min_u32(count, own + MAX_TWIN_CANDIDATES); i++) {
        const float angle = i == own ? INFINITY : pseudo_angle_to(mesh, half_edges[own], half_edges[i]);
        if (angle < min_angle) {
            min_angle = angle;
            best = half_edges[i];
        }
    }
    return best;
}

/* Takes the half-edges sorted by their ends, and pairs them. Returns whether any edge is shared. */
static bool pair_half_edges(crm_mesh *mesh, const uint32_t *half_edges)
{
    const uint32_t count = 3 * mesh->triangle_slot_count;
    bool any = false;
    for (uint32_t first = 0, end; first < count; first = end) {
        const uint32_t lower = lower_end(mesh, half_edges[first]), upper = upper_end(mesh, half_edges[first]);
        end = first + 1;
        while (end < count && lower_end(mesh, half_edges[end]) == lower && upper_end(mesh, half_edges[end]) == upper)
            end++;
        for (uint32_t i = first; i < end; i++)
            mesh->adjacency[half_edges[i] - half_edges[i] / 4] =
                choose_twin(mesh, half_edges + first, end - first, i - first);
        any |= end - first > 1;
        if (end - first == 2 && vertex_of(mesh, half_edges[first], 0) == vertex_of(mesh, half_edges[first + 1], 0) &&
            vertex_of(mesh, half_edges[first], 2) != vertex_of(mesh, half_edges[first + 1], 2))
            mesh->sidedness = CRM_BOTH_SIDES;
    }
    return any;
}

static bool has_neighbour(const uint32_t *row)
{
    return row[0] != CRM_NO_HALF_EDGE || row[1] != CRM_NO_HALF_EDGE || row[2] != CRM_NO_HALF_EDGE;
}

/* Isolated triangles already cost three vertices each, so they share one empty adjacency row where that saves
 * memory. */
static bool share_empty_rows(const carom_allocator *allocator, crm_mesh *mesh)
{
    const size_t triangle_count = mesh->triangle_slot_count;
    size_t rows = 1;
    for (size_t triangle = 0; triangle < triangle_count; triangle++)
        rows += has_neighbour(mesh->adjacency + 3 * triangle);
    if (3 * rows + triangle_count >= 3 * triangle_count) return true;

    mesh->row_of = crm_allocate(allocator, triangle_count * sizeof *mesh->row_of);
    uint32_t *const packed = mesh->row_of ? allocate_none(allocator, 3 * rows) : NULL;
    if (!packed) return false;
    mesh->row_count = 1;
    for (size_t triangle = 0; triangle < triangle_count; triangle++) {
        const uint32_t *const row = mesh->adjacency + 3 * triangle;
        mesh->row_of[triangle] = has_neighbour(row) ? mesh->row_count++ : 0;
        memcpy(packed + 3 * (size_t)mesh->row_of[triangle], row, 3 * sizeof *row);
    }
    CRM_ASSERT(mesh->row_count == rows);
    crm_release(allocator, mesh->adjacency, 3 * triangle_count * sizeof *mesh->adjacency);
    mesh->adjacency = packed;
    return true;
}

bool crm_mesh_build_adjacency(const carom_allocator *allocator, crm_mesh *mesh)
{
    const size_t count = 3 * (size_t)mesh->triangle_slot_count, word_count = 2 * count + mesh->vertex_count;
    mesh->row_count = mesh->triangle_slot_count;
    mesh->adjacency = crm_allocate(allocator, count * sizeof *mesh->adjacency);
    uint32_t *const half_edges = mesh->adjacency ? crm_allocate(allocator, word_count * sizeof *half_edges) : NULL;
    if (!half_edges) return false;
    for (uint32_t i = 0; i < count; i++) half_edges[i] = i + i / 3;
    sort_half_edges(mesh, upper_end, half_edges, half_edges + count, mesh->adjacency);
    sort_half_edges(mesh, lower_end, mesh->adjacency, half_edges + count, half_edges);
    if (!pair_half_edges(mesh, half_edges)) {
        crm_release(allocator, mesh->adjacency, count * sizeof *mesh->adjacency);
        mesh->adjacency = NULL;
    }
    crm_release(allocator, half_edges, word_count * sizeof *half_edges);
    return !mesh->adjacency || share_empty_rows(allocator, mesh);
}
