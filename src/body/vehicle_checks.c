#include "body/vehicle_checks.h"

#include <stdio.h>
#include <string.h>

/* A float field's range. Tables of these are smaller than the calls would be. */
typedef struct range {
    char name[26];
    uint16_t offset;
    float min, max;
} range;

#define RANGE(type, field, min, max)            \
    {                                           \
#field, offsetof(type, field), min, max \
    }
#define WHEEL(field, min, max) RANGE(carom_wheel_def, field, min, max)
#define VEHICLE(field, min, max) RANGE(carom_vehicle_def, field, min, max)
#define INPUT(field, min, max) RANGE(carom_vehicle_input, field, min, max)
#define CHECK_TABLE(call, owner, def, table) check_table(call, owner, def, table, sizeof(table) / sizeof *(table))

#define MIN_INERTIA 1e-9f /* kg m^2 */
#define MAX_INERTIA 1e9f
#define MAX_SIZE 1e3f /* m */
#define MIN_RATIO 1e-3f
#define MAX_RATIO 1e3f
#define MAX_ANGLE 1.5f /* rad */

static bool check_member(crm_call *call, const char *owner, const char *member, double value, double min, double max)
{
    if (value >= min && value <= max) return true;
    char name[64];
    (void)snprintf(name, sizeof name, "%s.%s", owner, member);
    return crm_check_range(call, name, value, min, max);
}

static bool check_table(crm_call *call, const char *owner, const void *def, const range *ranges, size_t count)
{
    for (const range *it = ranges; it < ranges + count; it++) {
        float value;
        memcpy(&value, (const char *)def + it->offset, sizeof value);
        if (!check_member(call, owner, it->name, value, it->min, it->max)) return false;
    }
    return true;
}

static bool check_curve(crm_call *call, const char *owner, const char *member, const carom_slip_curve *curve)
{
    char name[40];
    (void)snprintf(name, sizeof name, "%s.%s", owner, member);
    return check_member(call, name, "peak_friction", curve->peak_friction, 0, 100) &&
           check_member(call, name, "peak_slip", curve->peak_slip, 0, 10) &&
           check_member(call, name, "sliding_friction", curve->sliding_friction, 0, curve->peak_friction) &&
           check_member(call, name, "sliding_slip", curve->sliding_slip, curve->peak_slip + 1e-3, 100);
}

bool crm_check_wheel_def(crm_call *call, const char *owner, const carom_wheel_def *def)
{
    static const range ranges[] = {
        WHEEL(position.x, -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH),
        WHEEL(position.y, -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH),
        WHEEL(position.z, -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH),
        WHEEL(radius, 1e-3f, MAX_SIZE),
        WHEEL(inertia, MIN_INERTIA, MAX_INERTIA),
        WHEEL(travel, 0, MAX_SIZE),
        WHEEL(preload, 0, MAX_SIZE),
        WHEEL(frequency, 0, 100),
        WHEEL(damping_ratio, 0, 100),
        WHEEL(anti_roll, 0, 100),
        WHEEL(rolling_resistance, 0, 1),
        WHEEL(brake_torque, 0, CRM_MAX_WHEEL_TORQUE),
        WHEEL(handbrake_torque, 0, CRM_MAX_WHEEL_TORQUE),
        WHEEL(steering, 0, 1),
        WHEEL(drive_share, 0, 1e6f),
        WHEEL(limited_slip, 0, 1),
        WHEEL(locking_torque, 0, CRM_MAX_WHEEL_TORQUE),
    };
    return CHECK_TABLE(call, owner, def, ranges) &&
           check_member(call, owner, "width", def->width, CAROM_MIN_LENGTH, 2 * def->radius) &&
           check_curve(call, owner, "along", &def->along) && check_curve(call, owner, "across", &def->across);
}

static bool check_axes(crm_call *call, carom_vec3 forward, carom_vec3 up)
{
    const float error = fabsf(vec3_length(forward) - 1) + fabsf(vec3_length(up) - 1) + fabsf(vec3_dot(forward, up));
    if (error < 1e-4f) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "def.forward and def.up must be perpendicular unit vectors");
    return false;
}

static bool check_elements(crm_call *call, const char *array, const float *values, uint32_t count, float min, float max)
{
    for (uint32_t i = 0; i < count; i++) {
        char name[40];
        (void)snprintf(name, sizeof name, "%s[%u]", array, i);
        if (!check_member(call, "def", name, values[i], min, max)) return false;
    }
    return true;
}

bool crm_check_vehicle_def(crm_call *call, const carom_vehicle_def *def)
{
    static const range ranges[] = {
        VEHICLE(max_steer_angle, 0, MAX_ANGLE),
        VEHICLE(ackermann, 0, 1),
        VEHICLE(engine.max_torque, 0, CRM_MAX_WHEEL_TORQUE),
        VEHICLE(engine.max_speed, 1e-3f, 1e5f),
        VEHICLE(engine.inertia, MIN_INERTIA, MAX_INERTIA),
        VEHICLE(engine.drag_torque, 0, CRM_MAX_WHEEL_TORQUE),
        VEHICLE(gearbox.reverse_ratio, MIN_RATIO, MAX_RATIO),
        VEHICLE(gearbox.final_drive, MIN_RATIO, MAX_RATIO),
        VEHICLE(gearbox.clutch_torque, 0, CRM_MAX_WHEEL_TORQUE),
        VEHICLE(gearbox.shift_up, 0, 1),
        VEHICLE(gearbox.shift_time, 0, 60),
        VEHICLE(track_steer_speed, 0, 1e3f),
        VEHICLE(track_steer_torque, 0, CRM_MAX_WHEEL_TORQUE),
        VEHICLE(max_lean, 0, MAX_ANGLE),
        VEHICLE(balance_torque, 0, CRM_MAX_WHEEL_TORQUE),
    };
    const carom_gearbox_def *const box = &def->gearbox;
    return CHECK_TABLE(call, "def", def, ranges) &&
           crm_check_range(call, "def.kind", (int32_t)def->kind, CAROM_WHEELED_VEHICLE, CAROM_LEANING_VEHICLE) &&
           check_axes(call, def->forward, def->up) &&
           crm_check_range(call, "def.engine.idle_speed", def->engine.idle_speed, 0, 0.5 * def->engine.max_speed) &&
           check_elements(call, "engine.torque_curve", def->engine.torque_curve, CAROM_TORQUE_POINTS, 0, 1) &&
           crm_check_range(call, "def.gearbox.gear_count", box->gear_count, 1, CAROM_MAX_GEARS) &&
           check_elements(call, "gearbox.ratios", box->ratios, box->gear_count, MIN_RATIO, MAX_RATIO) &&
           crm_check_range(call, "def.gearbox.shift_down", box->shift_down, 0, box->shift_up) &&
           crm_check_range(call, "def.gearbox.is_manual", box->is_manual, 0, 1) &&
           crm_check_range(call, "def.reserved", def->reserved, 0, 0);
}

bool crm_check_vehicle_input(crm_call *call, const carom_vehicle_def *def, const carom_vehicle_input *input)
{
    static const range ranges[] = {INPUT(throttle, -1, 1), INPUT(steer, -1, 1), INPUT(brake, 0, 1),
                                   INPUT(handbrake, 0, 1), INPUT(clutch, 0, 1)};
    return CHECK_TABLE(call, "input", input, ranges) &&
           crm_check_range(call, "input.gear", input->gear, -1, def->gearbox.gear_count);
}

bool crm_check_wheel_torques(crm_call *call, float drive, float brake)
{
    return crm_check_range(call, "drive", drive, -CRM_MAX_WHEEL_TORQUE, CRM_MAX_WHEEL_TORQUE) &&
           crm_check_range(call, "brake", brake, 0, CRM_MAX_WHEEL_TORQUE);
}
