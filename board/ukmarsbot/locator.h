/*
 * How far the mouse is from where the path says it ought to be. A Kalman filter joins what the wheels say with what
 * the walls say. Working relative to the path keeps every angle small, so there is no trigonometry.
 */
#ifndef LOCATOR_H
#define LOCATOR_H

/* DRIFT is the turn in rad that the encoders miss in each mm, because one wheel is the larger. */
enum { AHEAD_MM, RIGHT_MM, CLOCKWISE_RAD, DRIFT, STATES };

extern float offset[STATES];

/* The mouse has been put down by hand. */
void locator_reset(void);

/* Takes one tick's movement by the encoders, after the path has made its own. */
void locator_move(float mm, float clockwise_rad);

/* Takes a measurement of `weights` times the first three offsets, with this standard deviation. */
void locator_measure(const float weights[DRIFT], float measured, float deviation);

#endif
