#include "path.h"

#include <math.h>

#include "hardware.h"
#include "settings.h"

#define QUARTER_TURN_RAD ((float)M_PI_2)
#define RAD_PER_DEG ((float)M_PI / 180)

/*
 * A curve's curvature rises steadily over its first quarter and falls over its last, so that the wheels never have
 * to change speed at once. Such a curve is 1.647 times as long as its reach.
 */
#define CURVE_MM (1.647f * CURVE_REACH_MM)
#define RAMP_MM (CURVE_MM / 4)
#define PEAK_RAD_PER_MM (QUARTER_TURN_RAD / (CURVE_MM - RAMP_MM))

/* Braking may be this much harder than planned, to make up for a late start. */
#define BRAKING_RESERVE 1.5f
/* A curve may be entered this much too fast, because it begins gently. */
#define CURVE_ENTRY_RESERVE 1.4f

path_state path;

static float top_speed, acceleration, curve_speed;
static float beyond_curve_mm;
static int8_t spin_side;
static float spin_remaining_rad, spin_rad_per_s;

void path_reset(void) { path = (path_state){.shape = STRAIGHT}; }

void path_set_limits(int16_t mm_per_s, int16_t mm_per_s2, int16_t curve_mm_per_s) {
  top_speed = mm_per_s;
  acceleration = mm_per_s2;
  curve_speed = curve_mm_per_s;
}

void path_extend(float mm) { path.remaining_mm = fmaxf(0, path.remaining_mm + mm); }

bool path_can_curve(void) {
  const float room_mm = path.remaining_mm - CURVE_REACH_MM;
  const float entry_limit = CURVE_ENTRY_RESERVE * curve_speed;
  return curve_speed > 0 && room_mm >= 0 &&
         path.speed_mm_per_s * path.speed_mm_per_s <= entry_limit * entry_limit + 2 * acceleration * room_mm;
}

void path_curve(int8_t side, float beyond_mm) {
  path.curve_side = side;
  beyond_curve_mm = beyond_mm;
}

void path_cancel_curve(void) { path.curve_side = 0; }

void path_spin(int16_t degrees) {
  if (degrees == 0) return;
  path.shape = SPIN;
  spin_side = degrees > 0 ? 1 : -1;
  spin_remaining_rad = spin_side * degrees * RAD_PER_DEG;
  spin_rad_per_s = 0;
}

bool path_has_arrived(void) { return path.shape == STRAIGHT && path.remaining_mm == 0; }

/* One tick of a trapezoid that is to be down to `end_speed` after `distance`. */
static float next_speed(float speed, float top, float rate, float distance, float end_speed) {
  const float change = rate * TICK_S;
  float next = speed > top ? fmaxf(top, speed - change) : fminf(top, speed + change);
  const float allowed_squared = end_speed * end_speed + 2 * rate * fmaxf(0, distance - speed * TICK_S);
  if (next * next <= allowed_squared) return next;
  /* It never slows to nothing short of its end. */
  return fminf(next, fmaxf(fmaxf(sqrtf(allowed_squared), speed - BRAKING_RESERVE * change), change));
}

static float curve_heading_rad(float mm) {
  const float to_go_mm = fmaxf(0, CURVE_MM - mm);
  if (mm < RAMP_MM) return PEAK_RAD_PER_MM / (2 * RAMP_MM) * mm * mm;
  if (to_go_mm < RAMP_MM) return QUARTER_TURN_RAD - PEAK_RAD_PER_MM / (2 * RAMP_MM) * to_go_mm * to_go_mm;
  return PEAK_RAD_PER_MM * (mm - RAMP_MM / 2);
}

static void follow_curve(float mm) {
  const float before_rad = curve_heading_rad(path.into_curve_mm);
  path.into_curve_mm += mm;
  path.turned_rad = path.curve_side * (curve_heading_rad(path.into_curve_mm) - before_rad);
  if (path.into_curve_mm < CURVE_MM) return;
  path.shape = STRAIGHT;
  path.position_mm = CURVE_REACH_MM + path.into_curve_mm - CURVE_MM;
  path.remaining_mm = beyond_curve_mm - path.position_mm;
  path.curve_side = 0;
}

static void tick_straight(bool held) {
  const float distance_mm = path.curve_side ? path.remaining_mm - CURVE_REACH_MM : path.remaining_mm;
  path.speed_mm_per_s = next_speed(path.speed_mm_per_s, held ? 0 : top_speed, acceleration, distance_mm,
                                   path.curve_side ? curve_speed : 0);
  path.moved_mm = fminf(path.speed_mm_per_s * TICK_S, path.remaining_mm);
  path.remaining_mm -= path.moved_mm;
  path.position_mm += path.moved_mm;
  if (path.position_mm >= HALF_CELL_MM) path.position_mm -= CELL_MM;
  if (path.remaining_mm == 0) path.speed_mm_per_s = 0;
  if (path.curve_side && path.moved_mm > distance_mm) {
    path.shape = CURVE;
    path.into_curve_mm = 0;
    follow_curve(path.moved_mm - distance_mm);
  }
}

static void tick_curve(void) {
  path.speed_mm_per_s = next_speed(path.speed_mm_per_s, curve_speed, acceleration, CURVE_MM, path.speed_mm_per_s);
  path.moved_mm = path.speed_mm_per_s * TICK_S;
  follow_curve(path.moved_mm);
}

static void tick_spin(void) {
  spin_rad_per_s = next_speed(spin_rad_per_s, settings.spinDegPerS * RAD_PER_DEG, settings.spinDegPerS2 * RAD_PER_DEG,
                              spin_remaining_rad, 0);
  const float rad = fminf(spin_rad_per_s * TICK_S, spin_remaining_rad);
  spin_remaining_rad -= rad;
  path.turned_rad = spin_side * rad;
  if (spin_remaining_rad == 0) path.shape = STRAIGHT;
}

void path_tick(bool held) {
  path.moved_mm = path.turned_rad = 0;
  if (path.shape == SPIN) tick_spin();
  else if (path.shape == CURVE) tick_curve();
  else if (path.remaining_mm > 0) tick_straight(held);
}
