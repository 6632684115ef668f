/* Writes and reads the shapes within a snapshot, each as carom_shape_save does. */
#include "snapshot/own_shapes.h"

#include "shape/saved/saved.h"

#define LIST_TAG "own_shape.size"
#define WORDS_TAG "own_shapes"

/* A crowd shares a few capsules, so a short memory avoids nearly every repeat. A repeat is harmless. */
enum { REMEMBERED = 16 };

typedef struct cursor {
    uint32_t collider, count;
    uint64_t hashes[REMEMBERED];
} cursor;

static bool is_remembered(const cursor *at, uint64_t hash)
{
    for (size_t i = 0; i < REMEMBERED; i++)
        if (at->hashes[i] == hash) return true;
    return false;
}

/* NULL after the last. */
static const carom_shape *next_shape(const crm_colliders *colliders, cursor *at)
{
    while (++at->collider < colliders->rows.count) {
        const carom_shape *const shape = colliders->source[at->collider].shape;
        const bool is_capsule = colliders->flags[at->collider] & CRM_COLLIDER_OF_MOVER && shape->kind <= CRM_CAPSULE;
        const bool is_field =
            shape && crm_collider_kind(colliders, at->collider) == CRM_TRIANGLE && shape->mesh->is_edited;
        if (!(is_capsule || is_field) || is_remembered(at, shape->hash)) continue;
        at->hashes[at->count++ % REMEMBERED] = shape->hash;
        return shape;
    }
    return NULL;
}

/* Returns the count of words. With NULL it only measures. */
static size_t write_shape(const carom_shape *shape, unsigned char *to)
{
    size_t size = 0;
    crm_shape_save(&CRM_CALL, shape, to, SIZE_MAX, &size);
    if (to) memset(to + size, 0, (0 - size) % sizeof(uint64_t));
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

void crm_save_own_shapes(crm_writer *writer, const carom_world *world)
{
    unsigned char *const list = crm_next_elements(writer);
    cursor at = {0};
    for (const carom_shape *shape; (shape = next_shape(&world->colliders, &at));) {
        const crm_own_shape element = {shape->hash, write_shape(shape, NULL)};
        if (list) memcpy(list + (at.count - 1) * sizeof element, &element, sizeof element);
    }
    const uint32_t count = at.count;
    crm_write_column(writer, LIST_TAG, sizeof(crm_own_shape), count, NULL);

    unsigned char *const words = crm_next_elements(writer);
    size_t word_count = 0;
    for (at = (cursor){0}; at.count < count;)
        word_count +=
            write_shape(next_shape(&world->colliders, &at), words ? words + word_count * sizeof(uint64_t) : NULL);
    crm_write_column(writer, WORDS_TAG, sizeof(uint64_t), (uint32_t)word_count, NULL);
}

bool crm_find_own_shapes(crm_reader *reader, crm_own_shapes *own)
{
    *own = (crm_own_shapes){0};
    if (reader->header.format < 2) return true;
    uint32_t list = 0, words = 0;
    if (!(crm_find_column(reader, LIST_TAG, sizeof(crm_own_shape), &list) && crm_read_column(reader, list, NULL) &&
          crm_find_column(reader, WORDS_TAG, sizeof(uint64_t), &words) && crm_read_column(reader, words, NULL)))
        return false;
    *own = (crm_own_shapes){crm_elements_of(reader, list), crm_elements_of(reader, words),
                            crm_heading_of(reader, list).count, crm_heading_of(reader, words).count};
    return true;
}

bool crm_load_own_shapes(crm_call *call, const carom_allocator *allocator, const crm_own_shapes *own,
                         crm_shape_table *loaded)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers. */
    if (!CRM_RESERVE(allocator, loaded, own->count)) crm_fail_memory(call);
    for (uint32_t i = 0, first = 0; call->status == CAROM_OK && i < own->count; i++) {
        const crm_own_shape element = crm_own_shape_at(own, i);
        if (element.words > own->word_count - first) return crm_refuse(call, LIST_TAG "[%u] is out of range", i);
        carom_shape **const shape = &loaded->items[loaded->count];
        if (crm_shape_load(call, allocator, own->words + first * sizeof(uint64_t),
                           (size_t)element.words * sizeof(uint64_t), shape) != CAROM_OK)
            break;
        loaded->count++;
        first += (uint32_t)element.words;
        if ((*shape)->kind == CRM_TRIANGLE) (*shape)->mesh->is_edited = (*shape)->mesh->heights != NULL;
    }
    return call->status == CAROM_OK;
}
