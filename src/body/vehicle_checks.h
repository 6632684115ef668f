/* The ranges of a vehicle's settings. Each check fails the call, and names the field. */
#ifndef CAROM_BODY_VEHICLE_CHECKS_H
#define CAROM_BODY_VEHICLE_CHECKS_H

#include "body/vehicles.h"

#define CRM_MAX_WHEEL_TORQUE 1e9f /* N m */

/* All but the chassis. */
bool crm_check_vehicle_def(crm_call *call, const carom_vehicle_def *def);
/* `owner` is the definition's name in a message. */
bool crm_check_wheel_def(crm_call *call, const char *owner, const carom_wheel_def *def);
bool crm_check_vehicle_input(crm_call *call, const carom_vehicle_def *def, const carom_vehicle_input *input);
bool crm_check_wheel_torques(crm_call *call, float drive, float brake);

#endif
