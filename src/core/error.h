/* Error messages, and the checks that every public call runs on its arguments.
 *
 * A call declares a crm_call, runs checks joined by &&, and returns call.status if one fails:
 *
 *     crm_call call = CRM_CALL;
 *     if (!(crm_check_pointer(&call, "shape", shape) && crm_check_length(&call, "radius", radius)))
 *         return call.status;
 *
 * If the call compares or computes floats, CRM_USE_STANDARD_FLOATS comes before that. */
#ifndef CAROM_CORE_ERROR_H
#define CAROM_CORE_ERROR_H

#include "core/float_mode.h"

#include <carom/base.h>

#if defined(__MINGW32__) && !defined(__clang__)
/* On MinGW the "printf" format means Microsoft's old one, but C17 code gets MinGW's own printf. */
#define CRM_PRINTF(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#elif defined(__GNUC__)
#define CRM_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define CRM_PRINTF(format_at, values_at)
#endif

typedef struct crm_error_listener {
    void (*on_error)(void *context, carom_status status, const char *message);
    void *context;
} crm_error_listener;

/* One call of the public API. */
typedef struct crm_call {
    const char *name;
    const crm_error_listener *listener; /* optional */
    carom_status status;
    bool changes_world;
} crm_call;

#define CRM_CALL ((crm_call){.name = __func__})

/* Sets call->status and this thread's last error, "name: message". Returns the status. */
carom_status crm_fail(crm_call *call, carom_status status, const char *format, ...) CRM_PRINTF(3, 4);
carom_status crm_fail_memory(crm_call *call);
/* For an item of an array, which was checked by `quiet`, a call with an empty name and no listener. Fails the call with
 * the message that `quiet` has just failed with, after the item's name. Returns false. */
bool crm_fail_at_index(crm_call *call, const crm_call *quiet, const char *array, size_t index);

/* Each check returns true for a valid value. Otherwise it fails the call, with a message that names the field. */
static inline bool crm_check_pointer(crm_call *call, const char *field, const void *pointer)
{
    if (pointer) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "%s is NULL", field);
    call->status = CAROM_INVALID_ARGUMENT;
    return false;
}

bool crm_check_range(crm_call *call, const char *field, double value, double min, double max);
bool crm_check_length(crm_call *call, const char *field, float length);
bool crm_check_vec3(crm_call *call, const char *field, carom_vec3 value, float min, float max);
bool crm_check_position(crm_call *call, const char *field, carom_pos position);
bool crm_check_rotation(crm_call *call, const char *field, carom_quat rotation);

#endif
