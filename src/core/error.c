#include "core/error.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_BYTES = 256, FIELD_BYTES = 96 };

static _Thread_local char last_error[MESSAGE_BYTES];

const char *carom_last_error(void) { return last_error; }

const char *carom_status_name(carom_status status)
{
    switch (status) {
    case CAROM_OK: return "CAROM_OK";
    case CAROM_INVALID_ARGUMENT: return "CAROM_INVALID_ARGUMENT";
    case CAROM_STALE_ID: return "CAROM_STALE_ID";
    case CAROM_OUT_OF_MEMORY: return "CAROM_OUT_OF_MEMORY";
    case CAROM_UNSUPPORTED: return "CAROM_UNSUPPORTED";
    case CAROM_BUSY: return "CAROM_BUSY";
    }
    return "unknown status";
}

static void remember(const char *message) { (void)snprintf(last_error, sizeof last_error, "%s", message); }

carom_status crm_fail(crm_call *call, carom_status status, const char *format, ...)
{
    /* The listener gets a copy on the stack, since its fiber may move to another thread. */
    char message[MESSAGE_BYTES];
    const size_t prefix = (size_t)snprintf(message, FIELD_BYTES, "%.80s: ", call->name);
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message + prefix, sizeof message - prefix, format, values);
    va_end(values);

    remember(message);
    call->status = status;
    if (call->listener && call->listener->hear) call->listener->hear(call->listener->context, status, message);
    /* A call may have failed in the listener. Inlined, this could write to the thread that the fiber has left. */
    void (*const volatile remember_again)(const char *) = remember;
    remember_again(message);
    return status;
}

carom_status crm_fail_memory(crm_call *call) { return crm_fail(call, CAROM_OUT_OF_MEMORY, "out of memory"); }

static bool check_part(crm_call *call, const char *field, const char *part, double value, double lowest, double highest)
{
    if (value >= lowest && value <= highest) return true;
    if (isnan(value))
        crm_fail(call, CAROM_INVALID_ARGUMENT, "%s%s is NaN", field, part);
    else if (isinf(value))
        crm_fail(call, CAROM_INVALID_ARGUMENT, "%s%s is infinite", field, part);
    else if (value < lowest)
        crm_fail(call, CAROM_INVALID_ARGUMENT, "%s%s is %g; it must be at least %g", field, part, value, lowest);
    else
        crm_fail(call, CAROM_INVALID_ARGUMENT, "%s%s is %g; it must be at most %g", field, part, value, highest);
    return false;
}

static bool check_parts(crm_call *call, const char *field, carom_pos value, double lowest, double highest)
{
    return check_part(call, field, ".x", value.x, lowest, highest) &&
           check_part(call, field, ".y", value.y, lowest, highest) &&
           check_part(call, field, ".z", value.z, lowest, highest);
}

bool crm_check_range(crm_call *call, const char *field, double value, double lowest, double highest)
{
    return check_part(call, field, "", value, lowest, highest);
}

bool crm_check_length(crm_call *call, const char *field, float length)
{
    return crm_check_range(call, field, length, CAROM_MIN_LENGTH, CAROM_MAX_LENGTH);
}

bool crm_check_vec3(crm_call *call, const char *field, carom_vec3 value, float lowest, float highest)
{
    return check_parts(call, field, (carom_pos){value.x, value.y, value.z}, lowest, highest);
}

bool crm_check_position(crm_call *call, const char *field, carom_pos position)
{
    return check_parts(call, field, position, -CAROM_MAX_COORDINATE, CAROM_MAX_COORDINATE);
}

bool crm_check_rotation(crm_call *call, const char *field, carom_quat rotation)
{
    if (!(check_parts(call, field, (carom_pos){rotation.x, rotation.y, rotation.z}, -FLT_MAX, FLT_MAX) &&
          check_part(call, field, ".w", rotation.w, -FLT_MAX, FLT_MAX)))
        return false;
    if (rotation.x != 0 || rotation.y != 0 || rotation.z != 0 || rotation.w != 0) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "%s is a zero quaternion", field);
    return false;
}
