/* The bytes of a snapshot or a saved shape: a header, and then columns, each under a heading. See docs/rollback.md. */
#ifndef CAROM_CORE_CONTAINER_H
#define CAROM_CORE_CONTAINER_H

#include "core/error.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Saved files are little-endian, and are copied straight from memory."
#endif

enum { CRM_MAX_FILE_COLUMNS = 512, CRM_TAG_BYTES = 24 };

/* The tag of every column of a snapshot's caches, which come last. */
#define CRM_CACHE_TAG "cache"

typedef struct crm_file_type {
    char magic[8];
    char noun[12];   /* for messages */
    uint32_t format; /* the latest that can be read */
} crm_file_type;

typedef struct crm_header {
    char magic[8];
    uint32_t format, column_count;
    uint64_t size;
    uint64_t fingerprint; /* of the caches; 0 if there are none */
    uint64_t checksum;    /* of the fields above, and of every heading */
} crm_header;

typedef struct crm_heading {
    char tag[CRM_TAG_BYTES]; /* padded with zeros */
    uint32_t element_bytes, count;
    uint64_t checksum; /* of the elements */
} crm_heading;

static inline size_t crm_column_bytes(const crm_heading *heading)
{
    return (size_t)heading->element_bytes * heading->count;
}

/* With no buffer it only measures. */
typedef struct crm_writer {
    unsigned char *buffer;
    size_t size;
    uint32_t column_count;
} crm_writer;

static inline crm_writer crm_writer_on(void *buffer) { return (crm_writer){buffer, sizeof(crm_header), 0}; }

/* Where the next column's elements go, for those that cannot be copied in one piece; NULL while measuring. */
static inline unsigned char *crm_next_elements(const crm_writer *writer)
{
    return writer->buffer ? writer->buffer + writer->size + sizeof(crm_heading) : NULL;
}

/* `elements` is NULL if they have been written to crm_next_elements. */
void crm_write_column(crm_writer *writer, const char *tag, size_t element_bytes, uint32_t count, const void *elements);
void crm_write_header_as(const crm_writer *writer, const crm_file_type *type, uint32_t format, uint64_t fingerprint);

typedef struct crm_reader {
    crm_call *call;
    const crm_file_type *type;
    crm_header header;
    uint32_t first_cache; /* the column count if there is none */
    const unsigned char *headings[CRM_MAX_FILE_COLUMNS];
    bool was_read[CRM_MAX_FILE_COLUMNS];
} crm_reader;

/* These fail the call when they return false. */

/* Checks the header and the headings. A column's elements are checked as they are read. */
bool crm_reader_open_as(crm_reader *reader, crm_call *call, const crm_file_type *type, const void *buffer, size_t size);
crm_heading crm_heading_of(const crm_reader *reader, uint32_t column);
/* The search starts at `*column`, which is fast when columns are requested in order. */
bool crm_find_column(const crm_reader *reader, const char *tag, size_t element_bytes, uint32_t *column);
/* Checks the elements, and copies them unless `to` is NULL. */
bool crm_read_column(crm_reader *reader, uint32_t column, void *to);
bool crm_check_unread_columns(crm_reader *reader);

static inline const unsigned char *crm_elements_of(const crm_reader *reader, uint32_t column)
{
    return reader->headings[column] + sizeof(crm_heading);
}

/* Fails the call, for contents that pass their checksum but that the library could not have written. Returns false. */
bool crm_refuse_as(crm_call *call, const crm_file_type *type, const char *format, ...) CRM_PRINTF(3, 4);

#endif
