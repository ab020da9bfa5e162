/* UKMARSBOT firmware for micromouse-kit: joins the protocol library to the robot. */
#include "hardware.h"
#include "motion.h"
#include "motors.h"
#include "mouse_link.h"
#include "settings.h"
#include "walls.h"

static mouse_link link;
static sample latest;
static int32_t total_counts[2];
static int16_t manual_mv[2];

static void stop(bool new_session) {
  motion_stop();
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

static const mouse_board BOARD = {
    .name = "ukmarsbot",
    .abilities = MOUSE_SMOOTH_TURNS,
    .write = hardware_write,
    .stop = stop,
    .set = settings_set,
    .sense = sense,
    .encoders = encoders,
    .motors = motors,
    .look = look,
    .begin = motion_begin,
};

static void tick(void) {
  total_counts[LEFT] += latest.counts[LEFT];
  total_counts[RIGHT] += latest.counts[RIGHT];
  motors_watch_battery(&latest);
  mouse_link_tick(&link, latest.now_ms);
  if (link.state != MOUSE_MANUAL) return motion_tick(&link, &latest);
  const mouse_state fault = motors_apply(&latest, manual_mv);
  if (fault != MOUSE_IDLE) mouse_link_fault(&link, fault);
}

int main(void) {
  hardware_init();
  mouse_link_init(&link, &BOARD);
  for (;;) {
    uint8_t byte;
    hardware_wait();
    if (hardware_take_sample(&latest)) tick();
    if (hardware_take_byte(&byte)) mouse_link_receive(&link, byte);
  }
}
