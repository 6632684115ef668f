/* Runs a kernel over the caller's columns. One table of a definition's columns drives both the checks on input and the
 * copy of the last, partial bundle, so that kernels see only good values in whole bundles. */
#ifndef CAROM_RESOLVE_COLUMNS_H
#define CAROM_RESOLVE_COLUMNS_H

#include "resolve/column_kernels.h"

enum { CRM_MAX_COLUMNS = 50, CRM_MAX_RULE_PARTS = 6 };

typedef enum crm_column_use { CRM_READ, CRM_UPDATED, CRM_OPTIONAL_OUTPUT } crm_column_use;

typedef struct crm_column {
    const char *name;
    size_t offset; /* of its pointer in the definition */
    crm_column_use use;
    float lowest, highest;
} crm_column;

/* A field that is a struct of columns, and the rule that they keep together. */
typedef struct crm_column_group {
    const char *name;
    size_t offset, bytes;
    crm_rule rule;
} crm_column_group;

typedef struct crm_column_table {
    crm_column_job job;
    const crm_column *columns;
    size_t column_count;
    const crm_column_group *groups;
    size_t group_count;
} crm_column_table;

/* `def` is a whole definition of this library's size, and `spare` is room for another. */
carom_status crm_resolve_columns(crm_call *call, const crm_column_table *table, carom_backend backend, size_t count,
                                 const void *def, void *spare);

#endif
