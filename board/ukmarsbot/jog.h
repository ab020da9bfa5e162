/* A spin and a straight by the encoders alone, which is how the wheels and the track are measured against a maze. */
#ifndef JOG_H
#define JOG_H

#include "hardware.h"
#include "mouse_link.h"

void jog_begin(const mouse_action *action);
void jog_stop(void);
bool jog_is_under_way(void);

/* Takes the place of motion_tick while a jog is under way. */
mouse_state jog_tick(const sample *now, bool held, bool bench);

#endif
