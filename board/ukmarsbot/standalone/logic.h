/* The maze logic: firmware-logic/compact/nano-logic.ts, translated. Its numbers are given names here. */
#ifndef LOGIC_H
#define LOGIC_H

#include "nano_logic.h"

typedef enum { DO_MOVE, DO_PARK, DO_RACE, DO_DASH, DO_NO_ROUTE, DO_STRATEGY_FAULT } logic_command;

/* The turns before these are MOUSE_SPIN_90, MOUSE_SPIN_180 and MOUSE_CURVE_90. */
enum { MOTION_STRAIGHT = 3, MOTION_NONE };

enum { WALL_ABSENT, WALL_PRESENT, WALL_UNKNOWN };

#endif
