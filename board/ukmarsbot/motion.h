/*
 * Carries out moves and speed runs by laying the path ahead of the mouse, a tick at a time. It takes only its types
 * from the protocol library, so a firmware with no host can use it too.
 */
#ifndef MOTION_H
#define MOTION_H

#include "hardware.h"
#include "mouse_link.h"

/* Cuts the motors. The next action takes the mouse to be in the centre of a cell. */
void motion_stop(void);

void motion_begin(const mouse_action *action);

/*
 * While `held` the mouse brakes and its action waits. On the `bench` it ignores its wall sensors. Gives MOUSE_IDLE,
 * or a fault, after which the caller must stop it.
 */
mouse_state motion_tick(const sample *now, bool held, bool bench);

/* The firmware supplies these: the next motion of a speed run (NULL if it is not there yet), and where results go. */
const mouse_motion *route_peek(void);
void route_take(void);
void motion_done(int32_t result);

#endif
