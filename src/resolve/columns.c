#include "resolve/columns.h"

#include "core/float_mode.h"
#include "resolve/rules.h"

#include <stdio.h>
#include <string.h>

/* Whole bundles: first those in the caller's columns, then a padded copy of what is left. */
typedef struct span {
    const void *def;
    size_t first, count;
} span;

typedef struct column_run {
    const crm_column_table *table;
    const crm_column_kernels *kernels;
    span spans[2];
    size_t span_count;
} column_run;

static float *column_at(const void *def, size_t offset)
{
    float *column;
    memcpy((void *)&column, (const char *)def + offset, sizeof column);
    return column;
}

static bool check_pointers(crm_call *call, const crm_column_table *table, const void *def)
{
    for (size_t c = 0; c < table->column_count; c++) {
        const crm_column *const column = &table->columns[c];
        if (column->use != CRM_OPTIONAL_OUTPUT &&
            !crm_check_pointer(call, column->name, column_at(def, column->offset)))
            return false;
    }
    return true;
}

/* Fills the spare lanes with the last item, which is as good as the caller's input. */
static void copy_tail_in(const crm_column_table *table, const void *def, size_t first, size_t count, void *tail_def,
                         float tail[][CRM_MAX_LANES])
{
    for (size_t c = 0; c < table->column_count; c++) {
        const crm_column *const column = &table->columns[c];
        const float *const from = column_at(def, column->offset);
        float *const to = from ? tail[c] : NULL;
        memcpy((char *)tail_def + column->offset, (const void *)&to, sizeof to);
        if (!from || column->use == CRM_OPTIONAL_OUTPUT) continue;
        for (size_t lane = 0; lane < CRM_MAX_LANES; lane++) to[lane] = from[first + (lane < count ? lane : count - 1)];
    }
}

static void copy_tail_out(const crm_column_table *table, const void *tail_def, size_t first, size_t count,
                          const void *def)
{
    for (size_t c = 0; c < table->column_count; c++) {
        const crm_column *const column = &table->columns[c];
        float *const to = column_at(def, column->offset);
        if (to && column->use != CRM_READ) memcpy(to + first, column_at(tail_def, column->offset), count * sizeof *to);
    }
}

static bool check_range(crm_call *call, const column_run *run, span part, const crm_column *column)
{
    const float *const values = column_at(part.def, column->offset);
    if (column->use == CRM_OPTIONAL_OUTPUT ||
        run->kernels->all_within(values, part.count, column->lowest, column->highest))
        return true;

    size_t i = 0;
    while (values[i] >= column->lowest && values[i] <= column->highest) i++;
    char field[64];
    (void)snprintf(field, sizeof field, "%s[%zu]", column->name, part.first + i);
    return crm_check_range(call, field, values[i], column->lowest, column->highest);
}

static bool check_rule(crm_call *call, const column_run *run, span part, const crm_column_group *group)
{
    float *parts[CRM_MAX_RULE_PARTS];
    memcpy((void *)parts, (const char *)part.def + group->offset, group->bytes);
    const size_t i = run->kernels->first_breach[group->rule](parts, part.count);
    if (i == part.count) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "%s[%zu] %s", group->name, part.first + i,
             group->rule == CRM_RULE_INERTIA ? CRM_NOT_INERTIA : CRM_NOT_UNIT);
    return false;
}

static bool check_values(crm_call *call, const column_run *run)
{
    for (size_t s = 0; s < run->span_count; s++) {
        for (size_t c = 0; c < run->table->column_count; c++)
            if (!check_range(call, run, run->spans[s], &run->table->columns[c])) return false;
        for (size_t g = 0; g < run->table->group_count; g++)
            if (!check_rule(call, run, run->spans[s], &run->table->groups[g])) return false;
    }
    return true;
}

carom_status crm_resolve_columns(crm_call *call, const crm_column_table *table, carom_backend backend, size_t count,
                                 const void *def, void *spare)
{
    if (!(crm_choose_backend(call, "def.backend", backend, &backend) &&
          crm_check_range(call, "def.count", (double)count, 0, CAROM_RESOLVE_MAX_COUNT) &&
          (count == 0 || check_pointers(call, table, def))))
        return call->status;

    const size_t rest = count % CRM_MAX_LANES, whole = count - rest;
    float tail[CRM_MAX_COLUMNS][CRM_MAX_LANES];
    column_run run = {.table = table, .kernels = crm_column_kernels_for(backend)};
    if (whole) run.spans[run.span_count++] = (span){def, 0, whole};
    if (rest) {
        copy_tail_in(table, def, whole, rest, spare, tail);
        run.spans[run.span_count++] = (span){spare, whole, CRM_MAX_LANES};
    }

    const crm_float_mode host = crm_float_mode_enter();
    if (check_values(call, &run)) {
        for (size_t s = 0; s < run.span_count; s++)
            run.kernels->resolve[table->job](run.spans[s].def, run.spans[s].count);
        if (rest) copy_tail_out(table, spare, whole, rest, def);
    }
    crm_float_mode_restore(host);
    return call->status;
}
