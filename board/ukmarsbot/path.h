/*
 * Where the mouse ought to be: a point that moves down the middle of the passages within the speed limits.
 * It always has a target at which it will stop, so a mouse that hears nothing more comes to rest safely.
 */
#ifndef PATH_H
#define PATH_H

#include <stdbool.h>
#include <stdint.h>

#define CELL_MM 180.0f
#define HALF_CELL_MM 90.0f
/* A curve begins and ends this far from the centre of its cell. */
#define CURVE_REACH_MM 70.0f

typedef enum { STRAIGHT, CURVE, SPIN } path_shape;

typedef struct {
  path_shape shape;
  /* On a straight: how far past the centre of the cell, within half a cell. */
  float position_mm;
  /* On a straight: to the target. */
  float remaining_mm;
  /* 1 or -1 while a curve to the right or left is under way or still to come, otherwise 0. */
  int8_t curve_side;
  float into_curve_mm;
  float speed_mm_per_s;
  /* The last tick's movement. Turns are positive clockwise. */
  float moved_mm;
  float turned_rad;
} path_state;

extern path_state path;

/* At rest in the centre of a cell. */
void path_reset(void);

void path_set_limits(int16_t mm_per_s, int16_t mm_per_s2, int16_t curve_mm_per_s);

/* Moves the target on, or back. */
void path_extend(float mm);

/* Whether there is still room to slow down for a curve round the target, which must be the centre of a cell. */
bool path_can_curve(void);

/* Rounds the corner at the target, to the right (1) or left (-1), and takes a new target that far beyond it. */
void path_curve(int8_t side, float beyond_mm);

/* Gives up a curve that has not yet begun, and stops at its corner instead. */
void path_cancel_curve(void);

/* From rest, clockwise. */
void path_spin(int16_t degrees);

/* While `held` it brakes, though it finishes a turn. */
void path_tick(bool held);

/* At rest on the target. */
bool path_has_arrived(void);

#endif
