#include "motors.h"

#include <math.h>
#include <stdlib.h>

#include "locator.h"
#include "path.h"
#include "settings.h"

/* A mouse this far from its path is stuck, or has a motor or an encoder the wrong way round. */
#define STALL_MM 40.0f
#define STALL_RAD 0.6f

/* One count in a tick is some 50 mm/s, so a speed is smoothed: this much of each new value is taken. */
#define SPEED_SMOOTHING 0.4f

#define MAX_CENTRING_RAD 0.15f
/* Centring fades out below this speed, so that the mouse stops square. */
#define CENTRING_MM_PER_S 200.0f

enum {
  BATTERY_SMOOTHING = 16,
  /* A wheel that gets this much more than friction takes, and does not turn for so long, is stalled. */
  STALL_MV = 1000,
  STALL_TICKS = 300 / TICK_MS,
  SETTLING_TICKS = 200 / TICK_MS,
};

/* One of the two ways in which the wheels move: together, or against each other. Both are in mm at the rim. */
typedef struct {
  float planned_mm_per_s;
  float excess_mm_per_s;
} axis;

uint16_t battery_mv;
int16_t motors_pwm[2];

static axis forward, turning;
static uint8_t settling_ticks;
static uint8_t still_ticks[2];

void motors_watch_battery(const sample *now) {
  /* A step of more than a volt is the power switch, and not a load. */
  const int16_t change_mv = now->battery_mv - battery_mv;
  battery_mv += change_mv > 1000 ? change_mv : change_mv / BATTERY_SMOOTHING;
}

static void set_pwm(int16_t left, int16_t right) {
  motors_pwm[LEFT] = left;
  motors_pwm[RIGHT] = right;
  hardware_set_motors(left, right);
}

void motors_off(void) {
  set_pwm(0, 0);
  forward = turning = (axis){0, 0};
  settling_ticks = still_ticks[LEFT] = still_ticks[RIGHT] = 0;
}

bool motors_are_following(void) { return settling_ticks > 0; }

mouse_state motors_apply(const sample *now, const int16_t millivolts[2]) {
  int16_t pwm[2] = {0, 0};
  for (uint8_t side = LEFT; side <= RIGHT; side++) {
    const uint16_t magnitude_mv = abs(millivolts[side]);
    const bool stuck = now->counts[side] == 0 && magnitude_mv > (uint16_t)settings.motorFrictionMv + STALL_MV;
    still_ticks[side] = stuck ? still_ticks[side] + 1 : 0;
    if (still_ticks[side] > STALL_TICKS) return MOUSE_STALL;
    if (magnitude_mv == 0) continue;
    if (battery_mv < (uint16_t)settings.batteryLowMv) return MOUSE_BATTERY;
    /* The same voltage takes a longer pulse as the battery runs down. */
    pwm[side] = magnitude_mv >= battery_mv ? MAX_PWM : (uint32_t)magnitude_mv * MAX_PWM / battery_mv;
    if (millivolts[side] < 0) pwm[side] = -pwm[side];
  }
  set_pwm(pwm[LEFT], pwm[RIGHT]);
  return MOUSE_IDLE;
}

static float limited(float value, float limit) { return fmaxf(-limit, fminf(limit, value)); }

/* The motor's own equation gives most of the voltage, and a PD controller makes up the rest. */
static float axis_mv(axis *self, float planned_mm, float moved_mm, float error_mm, int16_t stiffness, int16_t damping) {
  const float speed = planned_mm * (1 / TICK_S);
  const float change = speed - self->planned_mm_per_s;
  self->planned_mm_per_s = speed;
  self->excess_mm_per_s += SPEED_SMOOTHING * (moved_mm * (1 / TICK_S) - speed - self->excess_mm_per_s);
  return speed * factors.mv_per_mm_per_s + change * factors.mv_per_speed_change - error_mm * stiffness -
         self->excess_mm_per_s * damping;
}

static int16_t friction_mv(float mm_per_s) {
  return mm_per_s > 0 ? settings.motorFrictionMv : mm_per_s < 0 ? -settings.motorFrictionMv : 0;
}

static int16_t wheel_mv(float mv, float mm_per_s) { return limited(mv + friction_mv(mm_per_s), settings.motorMaxMv); }

mouse_state motors_follow_path(const sample *now) {
  if (path.moved_mm != 0 || path.turned_rad != 0) settling_ticks = SETTLING_TICKS;
  const float left_mm = now->counts[LEFT] * factors.mm_per_count[LEFT];
  const float right_mm = now->counts[RIGHT] * factors.mm_per_count[RIGHT];
  const float moved_mm = (left_mm + right_mm) * 0.5f;
  const float swung_mm = (left_mm - right_mm) * 0.5f;
  locator_move(moved_mm, (left_mm - right_mm) * factors.rad_per_mm);
  if (settling_ticks == 0 || --settling_ticks == 0) {
    motors_off();
    return MOUSE_IDLE;
  }
  if (fabsf(offset[AHEAD_MM]) > STALL_MM || fabsf(offset[CLOCKWISE_RAD]) > STALL_RAD) return MOUSE_STALL;

  /* To get back to the middle, the mouse aims at a point on the path some way ahead. */
  const float centring_rad = limited(offset[RIGHT_MM] * factors.centring_rad_per_mm, MAX_CENTRING_RAD) *
                             fminf(1, path.speed_mm_per_s * (1 / CENTRING_MM_PER_S));
  const float turn_mv = axis_mv(&turning, path.turned_rad * factors.half_track_mm, swung_mm,
                                (offset[CLOCKWISE_RAD] + centring_rad) * factors.half_track_mm, settings.turnMvPerMm,
                                settings.turnMvPerMmPerS);
  const float wanted_mv = axis_mv(&forward, path.moved_mm, moved_mm, offset[AHEAD_MM], settings.forwardMvPerMm,
                                  settings.forwardMvPerMmPerS);
  /* When the voltage runs short, steering comes first. */
  const float forward_mv = limited(wanted_mv, fmaxf(0, settings.motorMaxMv - fabsf(turn_mv)));
  const int16_t millivolts[] = {
      wheel_mv(forward_mv + turn_mv, forward.planned_mm_per_s + turning.planned_mm_per_s),
      wheel_mv(forward_mv - turn_mv, forward.planned_mm_per_s - turning.planned_mm_per_s),
  };
  return motors_apply(now, millivolts);
}
