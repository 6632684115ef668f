/* Transposing long runs of nodes' fields, in one copy for all passes. */
#include "solver/joints/nodes.h"

void WIDE_NAME(crm_gather_quads)(const char *array, const wide_index *offsets, size_t count, wide *values)
{
    const wide_records records = wide_records_at(array, 1, offsets->of);
    for (size_t i = 0; i < 4 * count; i += 4) set_quad(values + i, wide_read(records, i * sizeof(float)));
}

void WIDE_NAME(crm_scatter_quads)(char *array, const wide_index *offsets, size_t count, const wide *values)
{
    const wide_records records = wide_records_at(array, 1, offsets->of);
    for (size_t i = 0; i < 4 * count; i += 4) wide_write(records, i * sizeof(float), quad_at(values + i));
}
