/* What the mouse says on the serial port. It waits for each character to go, so it speaks only while it stands. */
#ifndef REPORT_H
#define REPORT_H

#include <stdbool.h>

#include "stop.h"

/* Says why the mouse stopped and draws the map that is in the EEPROM, as a maze file. */
void report_print(stop_reason reason);

/* Someone has pressed Enter at the other end. */
bool report_is_asked_for(void);

#endif
