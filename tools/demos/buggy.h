/* The car of the driving demo. It floats, and has a propeller. */
#ifndef CAROM_DEMOS_BUGGY_H
#define CAROM_DEMOS_BUGGY_H

#include "props.h"

typedef struct buggy {
    carom_body_id chassis;
    carom_vehicle_id vehicle;
} buggy;

/* It faces along z, with its wheels just over the given point. */
buggy add_buggy(carom_pos ground);
/* Call it before each step. The throttle and the steering are from -1 to 1. */
void buggy_drive(buggy car, float throttle, float steer, bool pulls_handbrake);

float buggy_speed(buggy car);
carom_vec3 buggy_forward(buggy car);
bool buggy_is_wet(buggy car);
/* What one of its wheels presses on; none if all are in the air. */
carom_body_id buggy_ground(buggy car);

#endif
