/* Allocating, growing and clearing the columns of a store. */
#include "core/columns.h"

#include <string.h>

static char *column(const crm_rows *rows, size_t index)
{
    char *cells;
    memcpy(&cells, (const char *)(rows + 1) + index * sizeof cells, sizeof cells);
    return cells;
}

static size_t column_bytes(size_t cell_size, uint32_t capacity)
{
    return (cell_size * ((size_t)capacity + CRM_PADDING_ROWS) + CRM_ALIGNMENT - 1) / CRM_ALIGNMENT * CRM_ALIGNMENT;
}

static size_t block_bytes(const size_t *sizes, uint32_t capacity)
{
    size_t bytes = 0;
    for (size_t i = 0; sizes[i]; i++) bytes += column_bytes(sizes[i], capacity);
    return bytes;
}

bool crm_cells_are_zero(const void *cells, size_t bytes)
{
    const char *const first = cells;
    return bytes == 0 || (!*first && memcmp(first, first + 1, bytes - 1) == 0);
}

void crm_clear_sparsely(void *cells, size_t bytes)
{
    if (!crm_cells_are_zero(cells, bytes)) memset(cells, 0, bytes);
}

/* To a new lazy block, whose zeros are left unwritten. */
static void copy_sparsely(char *to, const char *from, size_t bytes)
{
    enum { PIECE = 4096 };
    for (size_t at = 0; at < bytes; at += PIECE) {
        const size_t length = bytes - at < PIECE ? bytes - at : PIECE;
        if (!crm_cells_are_zero(from + at, length)) memcpy(to + at, from + at, length);
    }
}

enum { SPARE_FACTOR = 8, MAX_SPARE_BYTES = 64 << 20 };

bool crm_rows_reserve(const carom_allocator *allocator, crm_rows *rows, const size_t *sizes, size_t needed)
{
    CRM_ASSERT(!rows->block || rows->count <= rows->capacity);
    if (rows->block && needed <= rows->capacity) return true;
    uint32_t capacity = crm_grown_capacity(rows->capacity, needed);
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): there is always a column, and its padding has a size. */
    if (capacity == 0 || capacity > SIZE_MAX / block_bytes(sizes, 0)) return false;
    /* Each move of the columns touches all their pages anew, in one step. Spare room in a lazy block costs nothing. */
    const size_t bytes = block_bytes(sizes, capacity);
    if (crm_allocates_lazily(allocator, bytes) && bytes < MAX_SPARE_BYTES / SPARE_FACTOR) capacity *= SPARE_FACTOR;
    char *const block = crm_allocate(allocator, block_bytes(sizes, capacity));
    if (!block) return false;

    rows->is_lazy = crm_allocates_lazily(allocator, block_bytes(sizes, capacity));
    char *cells = block;
    for (size_t i = 0; sizes[i]; i++) {
        if (rows->is_lazy)
            copy_sparsely(cells, column(rows, i), sizes[i] * rows->count);
        else if (rows->count)
            memcpy(cells, column(rows, i), sizes[i] * rows->count);
        /* Column by column, so that the old and new blocks are never both fully resident. */
        crm_discard_pages(allocator, column(rows, i), sizes[i] * rows->count);
        memcpy((char *)(rows + 1) + i * sizeof cells, &cells, sizeof cells);
        cells += column_bytes(sizes[i], capacity);
    }
    crm_rows_free(allocator, rows, sizes);
    rows->block = block;
    rows->capacity = capacity;
    return true;
}

void crm_rows_free(const carom_allocator *allocator, crm_rows *rows, const size_t *sizes)
{
    crm_release(allocator, rows->block, block_bytes(sizes, rows->capacity));
}

void crm_rows_clear(crm_rows *rows, const size_t *sizes, uint32_t first, uint32_t count)
{
    CRM_ASSERT((size_t)first + count <= (size_t)rows->capacity + CRM_PADDING_ROWS);
    for (size_t i = 0; sizes[i]; i++) {
        char *const cells = column(rows, i) + sizes[i] * first;
        if (!(rows->is_lazy && crm_cells_are_zero(cells, sizes[i] * count))) memset(cells, 0, sizes[i] * count);
    }
}
