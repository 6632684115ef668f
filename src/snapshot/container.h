/* The container of core/container.h, with a snapshot's magic and format. */
#ifndef CAROM_SNAPSHOT_CONTAINER_H
#define CAROM_SNAPSHOT_CONTAINER_H

#include "core/container.h"

enum { CRM_SNAPSHOT_FORMAT = 2 };

extern const crm_file_type crm_snapshot_file;

static inline void crm_write_header(const crm_writer *writer, uint32_t format, uint64_t fingerprint)
{
    crm_write_header_as(writer, &crm_snapshot_file, format, fingerprint);
}

static inline bool crm_reader_open(crm_reader *reader, crm_call *call, const void *buffer, size_t size)
{
    return crm_reader_open_as(reader, call, &crm_snapshot_file, buffer, size);
}

#define crm_refuse(call, ...) crm_refuse_as(call, &crm_snapshot_file, __VA_ARGS__)

#endif
