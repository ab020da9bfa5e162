/*
 * The control loop. It runs in an interrupt, so that the main program may think for as long as it likes: a mouse that
 * is given no next action stops in the centre of its cell.
 */
#ifndef CONTROL_H
#define CONTROL_H

#include "hardware.h"
#include "mouse_link.h"
#include "stop.h"

/* Once this is set, the motors are off and stay off. */
extern volatile stop_reason control_stopped;

void control_init(void);

/* From now on the button stops the mouse. */
void control_arm(void);
void control_stop(stop_reason reason);

/* The first action: from against the back wall of the start cell, to its centre. */
void control_leave_wall(void);
/* A race follows the logic's route, and a dash goes as far as the logic says. */
void control_begin(const mouse_action *action);
bool control_is_busy(void);
/* The walls that the last action saw. */
uint8_t control_result(void);

sample control_sample(void);

#endif
