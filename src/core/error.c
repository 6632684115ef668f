/* The thread's last error, and the argument checks. */
#include "core/error.h"

#include "core/assert.h"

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

static void set_last_error(const char *message) { (void)snprintf(last_error, sizeof last_error, "%s", message); }

carom_status crm_fail(crm_call *call, carom_status status, const char *format, ...)
{
    CRM_ASSERT(status != CAROM_OK);
    /* The listener gets a copy on the stack, since its fiber may move to another thread. */
    char message[MESSAGE_BYTES];
    /* The name is cut to 80 characters, so the prefix always fits. */
    const size_t prefix = (size_t)snprintf(message, FIELD_BYTES, "%.80s: ", call->name);
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message + prefix, sizeof message - prefix, format, values);
    va_end(values);

    set_last_error(message);
    call->status = status;
    if (call->listener && call->listener->on_error) call->listener->on_error(call->listener->context, status, message);
    /* Another call may have failed inside the listener, so set the message again. The volatile pointer prevents
     * inlining, which could reuse the thread-local address of a thread that the fiber has since left. */
    void (*const volatile set_last_error_again)(const char *) = set_last_error;
    set_last_error_again(message);
    return status;
}

carom_status crm_fail_memory(crm_call *call) { return crm_fail(call, CAROM_OUT_OF_MEMORY, "out of memory"); }

bool crm_fail_at_index(crm_call *call, const crm_call *quiet, const char *array, size_t index)
{
    crm_fail(call, quiet->status, "%s[%zu]%s", array, index, last_error);
    return false;
}

static bool check_component(crm_call *call, const char *field, const char *component, double value, double min,
                            double max)
{
    if (value >= min && value <= max) return true;
    if (isnan(value))
        crm_fail(call, CAROM_INVALID_ARGUMENT, "%s%s is NaN", field, component);
    else if (isinf(value))
        crm_fail(call, CAROM_INVALID_ARGUMENT, "%s%s is infinite", field, component);
    else if (value < min)
        crm_fail(call, CAROM_INVALID_ARGUMENT, "%s%s is %g; it must be at least %g", field, component, value, min);
    else
        crm_fail(call, CAROM_INVALID_ARGUMENT, "%s%s is %g; it must be at most %g", field, component, value, max);
    return false;
}

static bool check_components(crm_call *call, const char *field, double x, double y, double z, double min, double max)
{
    return check_component(call, field, ".x", x, min, max) && check_component(call, field, ".y", y, min, max) &&
           check_component(call, field, ".z", z, min, max);
}

bool crm_check_range(crm_call *call, const char *field, double value, double min, double max)
{
    return (value >= min && value <= max) || check_component(call, field, "", value, min, max);
}

bool crm_check_length(crm_call *call, const char *field, float length)
{
    return crm_check_range(call, field, length, CAROM_MIN_LENGTH, CAROM_MAX_LENGTH);
}

bool crm_check_vec3(crm_call *call, const char *field, carom_vec3 value, float min, float max)
{
    return (value.x >= min && value.x <= max && value.y >= min && value.y <= max && value.z >= min && value.z <= max) ||
           check_components(call, field, value.x, value.y, value.z, min, max);
}

bool crm_check_position(crm_call *call, const char *field, carom_pos position)
{
    const double max = CAROM_MAX_COORDINATE;
    return (fabs(position.x) <= max && fabs(position.y) <= max && fabs(position.z) <= max) ||
           check_components(call, field, position.x, position.y, position.z, -max, max);
}

bool crm_check_rotation(crm_call *call, const char *field, carom_quat rotation)
{
    const float sum = fabsf(rotation.x) + fabsf(rotation.y) + fabsf(rotation.z) + fabsf(rotation.w);
    if (sum > 0 && sum <= FLT_MAX) return true;
    if (!(check_components(call, field, rotation.x, rotation.y, rotation.z, -FLT_MAX, FLT_MAX) &&
          check_component(call, field, ".w", rotation.w, -FLT_MAX, FLT_MAX)))
        return false;
    if (rotation.x != 0 || rotation.y != 0 || rotation.z != 0 || rotation.w != 0) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "%s is a zero quaternion", field);
    return false;
}
