#include "solver/contact_solver.h"

#include <string.h>

void crm_contact_solver_free(crm_contact_solver *solver)
{
    CRM_FREE(solver->allocator, &solver->batches);
    CRM_FREE(solver->allocator, &solver->pairs);
    CRM_FREE(solver->allocator, &solver->bundles);
    CRM_FREE(solver->allocator, &solver->palettes);
    CRM_FREE(solver->allocator, &solver->keys);
    CRM_FREE(solver->allocator, &solver->key_ends);
}

void crm_contact_solver_clear(crm_contact_solver *solver)
{
    solver->batches.count = solver->pairs.count = solver->bundles.count = solver->colour_count = 0;
}

static crm_contact_form form_of(uint32_t pair_flags)
{
    if (pair_flags & CRM_PAIR_RICH) return CRM_RICH_CONTACT;
    return pair_flags & CRM_PAIR_HAS_PATCH ? CRM_PATCH_CONTACT : CRM_POINT_CONTACT;
}

/* Moving bodies' palettes follow palette 0. */
static uint32_t palette_of(const crm_scene *scene, uint32_t collider, bool dynamic)
{
    const uint32_t row = crm_body_row(scene->bodies, scene->colliders->body[collider]);
    return dynamic ? row - scene->bodies->first_moving + 1 : 0;
}

/* Gives each pair a key that sorts it by colour and then by form. Returns the number of colours. */
static uint32_t colour_pairs(crm_contact_solver *solver, const crm_indices *list, uint32_t palette_count)
{
    const crm_scene *const scene = solver->scene;
    const crm_pairs *const pairs = scene->pairs;
    uint32_t colour_count = 0;
    memset(solver->palettes.items, 0, palette_count * sizeof *solver->palettes.items);
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t pair = list->items[i], flags = pairs->flags[pair];
        const uint32_t colour =
            crm_take_colour(solver->palettes.items, palette_of(scene, pairs->a[pair], flags & CRM_PAIR_A_DYNAMIC),
                            palette_of(scene, pairs->b[pair], flags & CRM_PAIR_B_DYNAMIC));
        solver->keys.items[i] = colour * CRM_CONTACT_FORMS + form_of(flags);
        colour_count = max_u32(colour_count, colour + 1);
    }
    return colour_count;
}

/* A counting sort of the pairs by key, which also lays out a batch for each key in use. */
static bool lay_out(crm_contact_solver *solver, const crm_indices *list, uint32_t key_count)
{
    uint32_t *const ends = solver->key_ends.items;
    memset(ends, 0, key_count * sizeof *ends);
    for (uint32_t i = 0; i < list->count; i++) ends[solver->keys.items[i]]++;

    uint32_t first = solver->pairs.count, batch_count = solver->batches.count;
    size_t line = solver->bundles.count;
    for (uint32_t key = 0; key < key_count; key++) {
        const uint32_t count = ends[key];
        const crm_contact_form form = (crm_contact_form)(key % CRM_CONTACT_FORMS);
        if (count) solver->batches.items[batch_count++] = (crm_batch_place){first, count, (uint32_t)line, form};
        const size_t bytes = (count + solver->lanes - 1) / solver->lanes * solver->kernels->bundle_bytes[form];
        line += (bytes + sizeof(crm_cache_line) - 1) / sizeof(crm_cache_line);
        ends[key] = first;
        first += count;
    }
    if (!CRM_RESERVE(solver->allocator, &solver->bundles, line)) return false;

    for (uint32_t i = 0; i < list->count; i++) solver->pairs.items[ends[solver->keys.items[i]]++] = list->items[i];
    solver->pairs.count = first;
    solver->batches.count = batch_count;
    solver->bundles.count = (uint32_t)line;
    return true;
}

static void run_from(const crm_contact_solver *solver, const crm_step *step, crm_contact_pass pass,
                     uint32_t first_batch)
{
    for (uint32_t i = first_batch; i < solver->batches.count; i++) {
        const crm_batch_place place = solver->batches.items[i];
        const crm_batch batch = {solver->scene, step, solver->pairs.items + place.first, place.count,
                                 solver->bundles.items + place.first_line};
        solver->kernels->pass[pass][place.form](&batch, 0, place.count);
    }
}

bool crm_contact_solver_add(crm_contact_solver *solver, const crm_step *step, const crm_indices *pairs)
{
    if (pairs->count == 0) return true;
    const carom_allocator *const allocator = solver->allocator;
    const uint32_t palette_count = solver->scene->bodies->rows.count - solver->scene->bodies->first_moving + 1;
    if (!(CRM_RESERVE(allocator, &solver->palettes, palette_count) &&
          CRM_RESERVE(allocator, &solver->keys, pairs->count) &&
          CRM_RESERVE(allocator, &solver->pairs, solver->pairs.count + pairs->count)))
        return false;

    const uint32_t colour_count = colour_pairs(solver, pairs, palette_count),
                   key_count = colour_count * CRM_CONTACT_FORMS;
    const uint32_t first_batch = solver->batches.count;
    if (!(CRM_RESERVE(allocator, &solver->key_ends, key_count) &&
          CRM_RESERVE(allocator, &solver->batches, first_batch + key_count) && lay_out(solver, pairs, key_count)))
        return false;
    solver->colour_count += colour_count;
    run_from(solver, step, CRM_PREPARE, first_batch);
    return true;
}

void crm_contact_solver_run(const crm_contact_solver *solver, const crm_step *step, crm_contact_pass pass)
{
    run_from(solver, step, pass, 0);
}
