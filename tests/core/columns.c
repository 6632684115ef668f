/* Column stores, whose sparse columns must keep their values whether or not the block is lazy. */
#include "core/columns.h"

#include "kit/counting_allocator.h"

#include <criterion/criterion.h>

#define THING_COLUMNS(X) X(uint32_t, dense) X(uint64_t, sparse)
typedef struct things {
    crm_rows rows;
    THING_COLUMNS(CRM_DECLARE_COLUMN)
} things;
static const size_t sizes[] = {THING_COLUMNS(CRM_COLUMN_SIZE) 0};

/* A page's first and last bytes are among those that are set. */
static uint64_t sparse_value(uint32_t row) { return row % 1536 == 0 ? 1 : row % 2560 == 1023 ? UINT64_C(1) << 63 : 0; }

static void append(const carom_allocator *allocator, things *store)
{
    if (!crm_rows_reserve(allocator, &store->rows, sizes, (size_t)store->rows.count + 1)) cr_assert_fail("no memory");
    const uint32_t to = store->rows.count++;
    const bool is_lazy = store->rows.is_lazy;
    THING_COLUMNS(CRM_CLEAR_SPARSE_CELL)
    store->dense[to] = to;
    if (sparse_value(to)) store->sparse[to] = sparse_value(to);
}

static void expect_values_to_last(const carom_allocator *allocator)
{
    enum { COUNT = 50000 };
    things all = {0}, *const store = &all;
    for (uint32_t row = 0; row < COUNT; row++) append(allocator, store);
    uint32_t kept = 0;
    for (uint32_t row = 0; row < COUNT; row++) kept += all.dense[row] == row && all.sparse[row] == sparse_value(row);
    cr_expect_eq(kept, COUNT);

    const bool is_lazy = all.rows.is_lazy;
    for (uint32_t to = 0, from = 1; from < COUNT; to++, from++) {
        THING_COLUMNS(CRM_COPY_SPARSE_CELL)
    }
    kept = 0;
    for (uint32_t row = 1; row < COUNT; row++) kept += all.sparse[row - 1] == sparse_value(row);
    cr_expect_eq(kept, COUNT - 1);

    cr_expect_not(crm_cells_are_zero(all.sparse, COUNT * sizeof *all.sparse));
    crm_rows_clear(&all.rows, sizes, 0, COUNT);
    kept = 0;
    for (uint32_t row = 0; row < COUNT; row++) kept += all.dense[row] || all.sparse[row];
    cr_expect_eq(kept, 0);
    crm_rows_free(allocator, &all.rows, sizes);
}

Test(columns, sparse_cells_keep_their_values_with_any_allocator)
{
    carom_allocator standard;
    cr_assert(crm_choose_allocator(&CRM_CALL, "allocator", NULL, &standard));
    expect_values_to_last(&standard);
    allocation_counts book = {0};
    expect_values_to_last(&(carom_allocator){&book, counted_allocate, counted_free});
    cr_expect_eq(book.live_bytes, 0);
}
