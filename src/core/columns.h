/* Structure-of-arrays (SoA) storage. A store is a table with one array, or column, per field, and one row per item. One
 * X-macro lists the columns, and drives the store's declaration, its growth and the copying of rows:
 *
 *     #define THING_COLUMNS(X) X(float, mass) X(uint32_t, flags)
 *     typedef struct things { crm_rows rows; THING_COLUMNS(CRM_DECLARE_COLUMN) } things;
 *     static const size_t sizes[] = {THING_COLUMNS(CRM_COLUMN_SIZE) 0};
 *
 * All the columns share one allocation, and each starts on a cache line.
 *
 * Many columns are zero in nearly every row: forces, joints and given masses, say, or a static body's motion. Where
 * the block is lazy, such a sparse column takes no memory or cache as long as nothing writes its zeros. */
#ifndef CAROM_CORE_COLUMNS_H
#define CAROM_CORE_COLUMNS_H

#include "core/changes.h"
#include "core/memory.h"

#include <string.h>

/* Rows past the last that a kernel may read and write, so that no SIMD loop needs a scalar tail. */
enum { CRM_PADDING_ROWS = 8 };

/* Must be the store's first member, directly followed by the column pointers. */
typedef struct crm_rows {
    uint32_t count, capacity;
    void *block;  /* holds all the columns */
    bool is_lazy; /* see crm_allocates_lazily */
} crm_rows;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name. */
#define CRM_DECLARE_COLUMN(type, name) type *name;
#define CRM_COLUMN_SIZE(type, name) sizeof(type),
/* Copies row `from` to row `to`. Needs `store`, `to` and `from` in scope. */
#define CRM_COPY_CELL(type, name) store->name[to] = store->name[from];
/* Zeroes row `to`, which is faster than crm_rows_clear for one row. */
#define CRM_CLEAR_CELL(type, name) memset(&store->name[to], 0, sizeof(type));
/* The same two for a sparse column, which leave a lazy block's pages unwritten if they can. They need `is_lazy` in
 * scope, since a cell of any other block may be uninitialised. */
#define CRM_COPY_SPARSE_CELL(type, name) \
    if (!is_lazy || crm_cells_differ(&store->name[to], &store->name[from], sizeof(type))) CRM_COPY_CELL(type, name)
#define CRM_CLEAR_SPARSE_CELL(type, name) \
    if (!is_lazy || crm_cells_differ(&store->name[to], &(type){0}, sizeof(type))) CRM_CLEAR_CELL(type, name)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool crm_cells_differ(const void *a, const void *b, size_t bytes) { return memcmp(a, b, bytes) != 0; }

bool crm_cells_are_zero(const void *cells, size_t bytes);
/* Zeroes initialised cells, and writes nothing if they are all zero. */
void crm_clear_sparsely(void *cells, size_t bytes);

/* `sizes` holds each column's element size, and then 0. Reserving returns false, and changes nothing, if memory runs
 * out. */
bool crm_rows_reserve(const carom_allocator *allocator, crm_rows *rows, const size_t *sizes, size_t needed);
void crm_rows_free(const carom_allocator *allocator, crm_rows *rows, const size_t *sizes);
/* Zeroes `count` rows in every column. They may extend into the padding. */
void crm_rows_clear(crm_rows *rows, const size_t *sizes, uint32_t first, uint32_t count);

#endif
