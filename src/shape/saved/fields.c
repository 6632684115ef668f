/* Writes, reads and checks the columns that a table of fields lists. */
#include "shape/saved/fields.h"

#include <inttypes.h>
#include <string.h>

static const uint8_t number_bytes[] = {[CRM_U8] = 1, [CRM_U32] = 4, [CRM_U64] = 8, [CRM_F32] = 4, [CRM_F64] = 8};

void crm_write_fields(crm_writer *writer, const crm_field *fields, const void *from)
{
    for (const crm_field *field = fields; field->count; field++)
        crm_write_column(writer, field->tag, number_bytes[field->number], field->count,
                         (const char *)from + field->offset);
}

static double value_at(const char *bytes, crm_number number)
{
    union {
        uint64_t whole; /* the host is little-endian, so this serves every width */
        float f32;
        double f64;
    } value = {0};
    memcpy(&value, bytes, number_bytes[number]);
    return number == CRM_F32 ? value.f32 : number == CRM_F64 ? value.f64 : (double)value.whole;
}

bool crm_read_fields(crm_reader *reader, const crm_field *fields, void *to)
{
    uint32_t column = 0, count = 0;
    for (const crm_field *field = fields; field->count; field++) {
        char *const member = (char *)to + field->offset;
        const size_t bytes = number_bytes[field->number];
        if (!crm_find_array(reader, field->tag, bytes, &column, &count)) return false;
        if (count != field->count)
            return crm_refuse_as(reader->call, reader->type, "%s has %" PRIu32 " elements, not %d", field->tag, count,
                                 field->count);
        if (!crm_read_column(reader, column, member)) return false;
        for (size_t i = 0; i < count; i++) {
            const double value = value_at(member + i * bytes, (crm_number)field->number);
            if (!crm_check_range(reader->call, field->tag, value, field->min, field->max)) return false;
        }
    }
    return true;
}

bool crm_find_array(const crm_reader *reader, const char *tag, size_t element_bytes, uint32_t *column, uint32_t *count)
{
    if (!crm_find_column(reader, tag, element_bytes, column)) return false;
    *count = crm_heading_of(reader, *column).count;
    return true;
}

bool crm_refuse_element(const crm_reader *reader, const char *tag, size_t index, const char *fault)
{
    return crm_refuse_as(reader->call, reader->type, "%s[%zu] %s", tag, index, fault);
}
