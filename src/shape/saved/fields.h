/* The columns of a saved shape. A table of fields saves, loads and range-checks the members of a struct. */
#ifndef CAROM_SHAPE_SAVED_FIELDS_H
#define CAROM_SHAPE_SAVED_FIELDS_H

#include "core/container.h"

typedef enum crm_number { CRM_U8, CRM_U32, CRM_U64, CRM_F32, CRM_F64 } crm_number;

/* A column of `count` numbers, which are contiguous in the struct. A table ends with a row of zeros. */
typedef struct crm_field {
    char tag[CRM_TAG_BYTES];
    uint16_t offset;
    uint8_t number, count;
    float min, max;
} crm_field;

void crm_write_fields(crm_writer *writer, const crm_field *fields, const void *from);

/* These fail the call when they return false. */

bool crm_read_fields(crm_reader *reader, const crm_field *fields, void *to);

/* Finds a column whose length varies. Its elements lie within the file, which bounds what is allocated for them. */
bool crm_find_array(const crm_reader *reader, const char *tag, size_t element_bytes, uint32_t *column, uint32_t *count);

bool crm_refuse_element(const crm_reader *reader, const char *tag, size_t index, const char *fault);

#endif
