/* Tessellates shapes on first use, and caches them in a hash table. */
#include "render/models.h"

#include "core/math.h"
#include "scenes/room.h"

#include <stdlib.h>

static bool is_round(carom_shape_kind kind)
{
    return kind == CAROM_SHAPE_CAPSULE || kind == CAROM_SHAPE_CYLINDER || kind == CAROM_SHAPE_TAPERED_CAPSULE;
}

static bool tessellate(const carom_shape *shape, uint32_t segments, carom_tessellation *surface)
{
    *surface = carom_tessellation_default();
    surface->segments = segments;
    surface->plane_half_width = 1;
    if (carom_shape_tessellate(shape, surface) != CAROM_OK) return false;
    if (surface->triangle_count == 0) return true; /* a height field may be all holes */
    surface->positions = calloc(surface->vertex_count, sizeof *surface->positions);
    surface->normals = calloc(surface->vertex_count, sizeof *surface->normals);
    surface->indices = calloc(surface->triangle_count, 3 * sizeof *surface->indices);
    return surface->positions && surface->normals && surface->indices &&
           carom_shape_tessellate(shape, surface) == CAROM_OK;
}

static void destroy_model(model *m)
{
    if (!m) return;
    for (size_t i = 0; i < MODEL_DETAILS; i++) {
        free(m->surfaces[i].positions);
        free(m->surfaces[i].normals);
        free(m->surfaces[i].indices);
    }
    carom_shape_release(m->shape);
    free(m);
}

static model *create_model(carom_shape *shape)
{
    carom_shape_info info;
    model *const m = carom_shape_get_info(shape, &info) == CAROM_OK ? malloc(sizeof *m) : NULL;
    if (!m) return NULL;
    const bool is_sphere = info.kind == CAROM_SHAPE_SPHERE;
    carom_shape_retain(shape);
    *m = (model){.shape = shape,
                 .kind = info.kind,
                 .centre = info.centre,
                 .half_extents = info.half_extents,
                 .radius = is_sphere ? info.half_extents.x : vec3_length(info.half_extents)};
    const uint32_t details = is_round(info.kind) ? MODEL_DETAILS : 1;
    for (uint32_t i = 0; i < details; i++) {
        if (!tessellate(shape, 8u << i, &m->surfaces[i])) {
            destroy_model(m);
            return NULL;
        }
    }
    return m;
}

static model **find_slot(const model_table *table, const carom_shape *shape)
{
    const size_t mask = table->capacity - 1;
    size_t at = (size_t)((uint64_t)(uintptr_t)shape * 0x9E3779B97F4A7C15u >> 32) & mask;
    while (table->slots[at] && table->slots[at]->shape != shape) at = (at + 1) & mask;
    return &table->slots[at];
}

static bool grow(model_table *table)
{
    model_table larger = *table;
    larger.capacity = table->capacity ? 2 * table->capacity : 64;
    larger.slots = calloc(larger.capacity, sizeof(model *));
    if (!larger.slots) return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i]) *find_slot(&larger, table->slots[i]->shape) = table->slots[i];
    free((void *)table->slots);
    *table = larger;
    return true;
}

const model *model_of(model_table *table, carom_shape *shape)
{
    if (2 * table->count >= table->capacity && !grow(table)) return NULL;
    model **const slot = find_slot(table, shape);
    if (!*slot) {
        *slot = create_model(shape);
        table->count += *slot != NULL;
    }
    return *slot;
}

const model *model_of_wheel(model_table *table, float radius, float width)
{
    for (size_t i = 0; i < table->wheel_count; i++)
        if (table->wheels[i]->half_extents.x == radius && table->wheels[i]->half_extents.y == width / 2)
            return table->wheels[i];
    carom_shape *cylinder;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers. */
    if (!RESERVE_ARRAY(table->wheels, table->wheel_capacity, table->wheel_count + 1) ||
        carom_shape_create_cylinder(NULL, radius, width / 2, &cylinder) != CAROM_OK)
        return NULL;
    model *const added = table->wheels[table->wheel_count] = create_model(cylinder);
    table->wheel_count += added != NULL;
    carom_shape_release(cylinder);
    return added;
}

void model_table_clear(model_table *table)
{
    for (size_t i = 0; i < table->capacity; i++) destroy_model(table->slots[i]);
    for (size_t i = 0; i < table->wheel_count; i++) destroy_model(table->wheels[i]);
    free((void *)table->wheels);
    free((void *)table->slots);
    *table = (model_table){0};
}

const carom_tessellation *model_surface(const model *m, float radius_in_pixels)
{
    return &m->surfaces[is_round(m->kind) ? (radius_in_pixels > 4) + (radius_in_pixels > 16) : 0];
}
