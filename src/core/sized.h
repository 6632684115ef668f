/* Structs that cross the API with the caller's size, which an older header makes smaller than ours. */
#ifndef CAROM_CORE_SIZED_H
#define CAROM_CORE_SIZED_H

#include "core/error.h"

/* Padding at the end would let a field added later read an older caller's garbage. */
#define CRM_ASSERT_ENDS_WITH(type, field) \
    _Static_assert(offsetof(type, field) + sizeof(((type *)0)->field) == sizeof(type), #type " ends in padding")

/* Fills the caller's definition from ours, and sets its size. What ours lacks becomes zero. */
void crm_def_write(void *theirs, size_t their_size, const void *ours, size_t our_size);

/* Checks the pointer, and the size in the definition's first field. */
bool crm_check_def(crm_call *call, const char *field, const void *theirs, size_t our_size);

/* Checks the caller's definition and copies it over ours, which holds the defaults. */
bool crm_def_read(crm_call *call, const char *field, const void *theirs, void *ours, size_t our_size);

/* Fills a result that has no size field. What ours lacks becomes zero. */
void crm_result_write(void *theirs, size_t their_size, const void *ours, size_t our_size);

#endif
