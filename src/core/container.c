/* Writes and parses the header and the column headings, and verifies checksums. */
#include "core/container.h"

#include "core/assert.h"
#include "core/checksum.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(crm_header) == 40 && sizeof(crm_heading) == 40, "the format fixes these");

static crm_heading heading_at(const unsigned char *bytes)
{
    crm_heading heading;
    memcpy(&heading, bytes, sizeof heading);
    return heading;
}

/* Of the header and the headings, which must all lie within the buffer. */
static uint64_t checksum_of_headings(const crm_header *header, const unsigned char *buffer)
{
    uint64_t sum = crm_checksum(0, header, offsetof(crm_header, checksum));
    const unsigned char *at = buffer + sizeof *header;
    for (uint32_t column = 0; column < header->column_count; column++) {
        const crm_heading heading = heading_at(at);
        sum = crm_checksum(sum, at, sizeof heading);
        at += sizeof heading + crm_column_bytes(&heading);
    }
    return sum;
}

void crm_write_column(crm_writer *writer, const char *tag, size_t element_bytes, uint32_t count, const void *elements)
{
    CRM_ASSERT(strlen(tag) <= CRM_TAG_BYTES && writer->column_count < CRM_MAX_FILE_COLUMNS);
    crm_heading heading = {.element_bytes = (uint32_t)element_bytes, .count = count};
    const size_t bytes = crm_column_bytes(&heading);
    unsigned char *const destination = crm_next_elements(writer);
    if (destination) {
        memcpy(heading.tag, tag, strlen(tag));
        heading.checksum =
            elements ? crm_checksum_copy(0, destination, elements, bytes) : crm_checksum(0, destination, bytes);
        memcpy(destination - sizeof heading, &heading, sizeof heading);
    }
    writer->size += sizeof heading + bytes;
    writer->column_count++;
}

void crm_write_header_as(const crm_writer *writer, const crm_file_type *type, uint32_t format, uint64_t fingerprint)
{
    CRM_ASSERT(writer->buffer);
    crm_header header = {
        .format = format, .column_count = writer->column_count, .size = writer->size, .fingerprint = fingerprint};
    memcpy(header.magic, type->magic, sizeof type->magic);
    header.checksum = checksum_of_headings(&header, writer->buffer);
    memcpy(writer->buffer, &header, sizeof header);
}

bool crm_refuse_as(crm_call *call, const crm_file_type *type, const char *format, ...)
{
    char reason[160];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(reason, sizeof reason, format, values);
    va_end(values);
    crm_fail(call, CAROM_INVALID_ARGUMENT, "the %s is invalid: %s", type->noun, reason);
    return false;
}

static bool read_header(crm_call *call, const crm_file_type *type, const void *buffer, size_t size, crm_header *header)
{
    *header = (crm_header){.format = type->format, .size = sizeof *header};
    if (size >= sizeof *header) memcpy(header, buffer, sizeof *header);
    if (memcmp(buffer, type->magic, size < sizeof type->magic ? size : sizeof type->magic) != 0)
        crm_fail(call, CAROM_INVALID_ARGUMENT, "buffer is not a Carom %s", type->noun);
    else if (header->format < 1 || header->format > type->format)
        crm_fail(call, CAROM_UNSUPPORTED, "the %s is of format %" PRIu32 "; this version reads formats 1 to %" PRIu32,
                 type->noun, header->format, type->format);
    else if (header->size > size)
        crm_fail(call, CAROM_INVALID_ARGUMENT, "the %s is truncated: it has %zu bytes, and needs %s%" PRIu64,
                 type->noun, size, size < sizeof *header ? "at least " : "", header->size);
    return call->status == CAROM_OK;
}

static bool find_headings(crm_reader *reader, const unsigned char *buffer)
{
    const crm_header *const header = &reader->header;
    if (header->column_count > CRM_MAX_FILE_COLUMNS || header->size < sizeof *header) return false;
    reader->first_cache = header->column_count;
    size_t at = sizeof *header;
    for (uint32_t column = 0; column < header->column_count; column++) {
        if (header->size - at < sizeof(crm_heading)) return false;
        const crm_heading heading = heading_at(buffer + at);
        reader->headings[column] = buffer + at;
        reader->was_read[column] = false;
        at += sizeof heading;
        if (header->size - at < (uint64_t)heading.element_bytes * heading.count) return false;
        at += crm_column_bytes(&heading);
        if (column < reader->first_cache && memcmp(heading.tag, CRM_CACHE_TAG, sizeof CRM_CACHE_TAG) == 0)
            reader->first_cache = column;
    }
    return at == header->size;
}

bool crm_reader_open_as(crm_reader *reader, crm_call *call, const crm_file_type *type, const void *buffer, size_t size)
{
    reader->call = call;
    reader->type = type;
    if (!(crm_check_pointer(call, "buffer", buffer) && read_header(call, type, buffer, size, &reader->header)))
        return false;
    if (find_headings(reader, buffer) && checksum_of_headings(&reader->header, buffer) == reader->header.checksum)
        return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "the %s is corrupt: its header and headings fail their checksum",
             type->noun);
    return false;
}

crm_heading crm_heading_of(const crm_reader *reader, uint32_t column)
{
    CRM_ASSERT(column < reader->header.column_count);
    return heading_at(reader->headings[column]);
}

bool crm_find_column(const crm_reader *reader, const char *tag, size_t element_bytes, uint32_t *column)
{
    for (uint32_t tried = 0; tried < reader->first_cache; tried++, ++*column) {
        if (*column >= reader->first_cache) *column = 0;
        const crm_heading heading = crm_heading_of(reader, *column);
        if (strncmp(heading.tag, tag, sizeof heading.tag) != 0) continue;
        return heading.element_bytes == element_bytes ||
               crm_refuse_as(reader->call, reader->type, "%s has elements of %" PRIu32 " bytes, not %zu", tag,
                             heading.element_bytes, element_bytes);
    }
    return crm_refuse_as(reader->call, reader->type, "it has no column %s", tag);
}

bool crm_read_column(crm_reader *reader, uint32_t column, void *to)
{
    const crm_heading heading = crm_heading_of(reader, column);
    reader->was_read[column] = true;
    if (crm_checksum_copy(0, to, crm_elements_of(reader, column), crm_column_bytes(&heading)) == heading.checksum)
        return true;
    crm_fail(reader->call, CAROM_INVALID_ARGUMENT, "the %s is corrupt: column %" PRIu32 " fails its checksum",
             reader->type->noun, column);
    return false;
}

bool crm_check_unread_columns(crm_reader *reader)
{
    for (uint32_t column = 0; column < reader->header.column_count; column++)
        if (!reader->was_read[column] && !crm_read_column(reader, column, NULL)) return false;
    return true;
}
