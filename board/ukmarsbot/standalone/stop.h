/* Why the mouse last stopped. The Nano's LED blinks the number. These are kept in the EEPROM, so add new ones last. */
#ifndef STOP_H
#define STOP_H

typedef enum {
  NOT_STOPPED,
  STOP_FINISHED,
  STOP_BUTTON,
  STOP_STALL,
  STOP_BATTERY,
  STOP_WALL,
  STOP_NO_ROUTE,
  STOP_POWER_CUT,
  STOP_STRATEGY,
} stop_reason;

#endif
