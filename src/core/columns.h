/* A structure of arrays. One list of a store's columns drives its declaration, its growth and the moving of rows:
 *
 *     #define THING_COLUMNS(X) X(float, mass) X(uint32_t, flags)
 *     typedef struct things { crm_rows rows; THING_COLUMNS(CRM_DECLARE_COLUMN) } things;
 *     static const size_t sizes[] = {THING_COLUMNS(CRM_COLUMN_SIZE) 0};
 */
#ifndef CAROM_CORE_COLUMNS_H
#define CAROM_CORE_COLUMNS_H

#include "core/memory.h"

/* Rows past the last that a kernel may read and write, so that no loop needs a tail. */
enum { CRM_PADDING_ROWS = 8 };

/* Comes first in a store, and its columns' pointers follow. */
typedef struct crm_rows {
    uint32_t count, capacity;
    void *block; /* holds all the columns */
} crm_rows;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name. */
#define CRM_DECLARE_COLUMN(type, name) type *name;
#define CRM_COLUMN_SIZE(type, name) sizeof(type),
/* For use where `store`, `to` and `from` are in scope. */
#define CRM_COPY_CELL(type, name) store->name[to] = store->name[from];
/* NOLINTEND(bugprone-macro-parentheses) */

/* `sizes` holds the size of each column's cell, and then 0. Reserving changes nothing if memory runs out. */
bool crm_rows_reserve(const carom_allocator *allocator, crm_rows *rows, const size_t *sizes, size_t needed);
void crm_rows_free(const carom_allocator *allocator, crm_rows *rows, const size_t *sizes);
void crm_rows_clear(crm_rows *rows, const size_t *sizes, uint32_t first, uint32_t count);

#endif
