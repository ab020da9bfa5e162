/* UKMARSBOT firmware for micromouse-kit: joins the protocol library to the robot. */
#include <math.h>
#include <string.h>

#include "hardware.h"
#include "jog.h"
#include "motion.h"
#include "motors.h"
#include "mouse_link.h"
#include "path.h"
#include "serial.h"
#include "settings.h"
#include "walls.h"

/* A line for every second tick takes two thirds of what the serial port can carry. */
enum { TRIAL_SAMPLE_MS = 2 * TICK_MS };

static mouse_link link;
static sample latest;
static int32_t total_counts[2];
static int16_t manual_mv[2];

static void stop(bool new_session) {
  motion_stop();
  jog_stop();
  if (new_session) settings_reset();
}

static uint8_t sense(uint16_t *readings) {
  readings[0] = battery_mv;
  readings[1] = latest.side[LEFT];
  readings[2] = latest.front;
  readings[3] = latest.side[RIGHT];
  readings[4] = latest.front_left;
  return settings.advancedSensors ? 5 : 4;
}

static void encoders(int32_t *left, int32_t *right) {
  *left = total_counts[LEFT];
  *right = total_counts[RIGHT];
}

static int16_t within_motor_limit(int32_t mv) {
  return mv > settings.motorMaxMv ? settings.motorMaxMv : mv < -settings.motorMaxMv ? -settings.motorMaxMv : mv;
}

static void motors(int32_t left_mv, int32_t right_mv) {
  manual_mv[LEFT] = within_motor_limit(left_mv);
  manual_mv[RIGHT] = within_motor_limit(right_mv);
}

static uint8_t look(void) { return walls_look(&latest); }

static void begin(const mouse_action *action) {
  if (action->jog_mm || action->jog_degrees) jog_begin(action);
  else motion_begin(action);
}

static const mouse_board BOARD = {
    .name = "ukmarsbot",
    .abilities = MOUSE_SMOOTH_TURNS | MOUSE_TRIALS | MOUSE_DASHES,
    .write = serial_write,
    .stop = stop,
    .set = settings_set,
    .sense = sense,
    .encoders = encoders,
    .motors = motors,
    .look = look,
    .begin = begin,
};

const mouse_motion *route_peek(void) { return mouse_link_peek(&link); }
void route_take(void) { mouse_link_take(&link); }
void motion_done(int32_t result) { mouse_link_done(&link, result); }

static void send_sample(void) {
  mouse_sample trial = {.readings = {0}};
  uint16_t readings[MOUSE_MAX_READINGS];
  const uint8_t count = sense(readings);
  memcpy(trial.readings, readings, count * sizeof *readings);
  const float swung_mm = path.turned_rad * factors.half_track_mm;
  for (uint8_t side = LEFT; side <= RIGHT; side++) {
    const float planned_mm = side == LEFT ? path.moved_mm + swung_mm : path.moved_mm - swung_mm;
    trial.set_mm_per_s[side] = motors_are_following() ? lroundf(planned_mm * (1 / TICK_S)) : 0;
    trial.travelled_tenths_mm[side] = lroundf(total_counts[side] * factors.mm_per_count[side] * 10);
    trial.motor_mv[side] = motors_pwm[side] * (1.0f / MAX_PWM) * battery_mv;
  }
  mouse_link_send_sample(&link, &trial);
}

static mouse_state drive(void) {
  if (link.state == MOUSE_MANUAL) return motors_apply(&latest, manual_mv);
  return (jog_is_under_way() ? jog_tick : motion_tick)(&latest, link.held, link.bench);
}

static void tick(void) {
  total_counts[LEFT] += latest.counts[LEFT];
  total_counts[RIGHT] += latest.counts[RIGHT];
  motors_watch_battery(&latest);
  mouse_link_tick(&link, latest.now_ms);
  const mouse_state fault = drive();
  if (fault != MOUSE_IDLE) mouse_link_fault(&link, fault);
  if (mouse_link_wants_samples(&link) && latest.now_ms % TRIAL_SAMPLE_MS == 0) send_sample();
}

int main(void) {
  hardware_init();
  serial_init();
  mouse_link_init(&link, &BOARD);
  mouse_link_offer_ranges(&link, settings_range);
  for (;;) {
    uint8_t byte;
    hardware_wait(serial_has_byte);
    if (hardware_take_sample(&latest)) tick();
    if (serial_take_byte(&byte)) mouse_link_receive(&link, byte);
  }
}
