/* Structs that cross the API with the caller's size, which an older header makes smaller than ours. */
#ifndef CAROM_CORE_SIZED_H
#define CAROM_CORE_SIZED_H

#include "core/error.h"

/* Padding at the end would let a field added later read an older caller's garbage. */
#define CRM_ASSERT_ENDS_WITH(type, field) \
    _Static_assert(offsetof(type, field) + sizeof(((type *)0)->field) == sizeof(type), #type " ends in padding")

/* Fills the caller's definition from ours, and sets its size. What ours lacks becomes zero. */
void crm_def_write(void *theirs, size_t their_size, const void *ours, size_t our_size);

/* No header's struct ends in padding, so its size is a multiple of its alignment; another size may cut a field in two.
 * If a new field raises a struct's alignment, call the functions below with the old one, in place of their macros. */

/* Checks the size that the caller gives for a result, which may be above ours. */
bool crm_check_size(crm_call *call, const char *field, size_t size, size_t alignment);
#define CRM_CHECK_SIZE(call, size, type) crm_check_size(call, #size, size, _Alignof(type))

/* Checks the pointer, and the size in the definition's first field. */
bool crm_check_def(crm_call *call, const char *field, const void *theirs, size_t our_size, size_t alignment);

/* Checks the caller's definition and copies it over ours, which holds the defaults. */
bool crm_def_read(crm_call *call, const char *field, const void *theirs, void *ours, size_t our_size, size_t alignment);
#define CRM_DEF_READ(call, field, theirs, ours, type) \
    crm_def_read(call, field, theirs, ours, sizeof *(ours), _Alignof(type))

/* Fills a result that has no size field. What ours lacks becomes zero. */
void crm_result_write(void *theirs, size_t their_size, const void *ours, size_t our_size);

#endif
