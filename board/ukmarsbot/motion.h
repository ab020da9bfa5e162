/* Carries out the host's actions by laying the path ahead of the mouse, a tick at a time. */
#ifndef MOTION_H
#define MOTION_H

#include "hardware.h"
#include "mouse_link.h"

/* Cuts the motors. The next action takes the mouse to be in the centre of a cell. */
void motion_stop(void);

void motion_begin(const mouse_action *action);
void motion_tick(mouse_link *link, const sample *now);

#endif
