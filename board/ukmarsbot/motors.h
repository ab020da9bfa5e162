/* The voltages that keep the mouse on its path, and the checks that cut them. Each tick gives a fault or MOUSE_IDLE. */
#ifndef MOTORS_H
#define MOTORS_H

#include "hardware.h"
#include "mouse_link.h"

/* Smoothed over some 60 ms. */
extern uint16_t battery_mv;
/* What the motors were last given, from -MAX_PWM to MAX_PWM. */
extern int16_t motors_pwm[2];

void motors_watch_battery(const sample *now);

void motors_off(void);

/* Updates the locator from the encoders, and steers. Soon after the path comes to rest, the motors go off. */
mouse_state motors_follow_path(const sample *now);
bool motors_are_following(void);

mouse_state motors_apply(const sample *now, const int16_t millivolts[2]);

#endif
