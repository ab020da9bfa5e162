#include "control.h"

#include <avr/interrupt.h>
#include <util/atomic.h>

#include "logic.h"
#include "motion.h"
#include "motors.h"
#include "panel.h"
#include "path.h"

/* The axle is 36.8 mm from the tail, and a wall's face is 84 mm from the centre of its cell. */
#define WALL_TO_CENTRE_MM 47.2f

/* Timer 2 counts every 16 us. Half a millisecond into a tick, its readings are in. */
enum { READINGS_DONE_COUNT = 31 };

volatile stop_reason control_stopped;

static sample latest;
static mouse_motion motion;
static bool is_racing;
static volatile bool is_armed, is_busy;
static volatile uint8_t result;

static void fetch_motion(void) {
  const uint8_t kind = logic_nextMotion();
  const int8_t amount = logic_motionAmount();
  if (kind == MOTION_STRAIGHT) motion = (mouse_motion){'F', amount};
  else motion = (mouse_motion){amount > 0 ? 'R' : 'L', kind};
}

const mouse_motion *route_peek(void) { return &motion; }

void route_take(void) {
  if (is_racing) fetch_motion();
}

void motion_done(int32_t value) {
  result = value;
  is_busy = false;
}

void control_stop(stop_reason reason) {
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    if (!control_stopped) control_stopped = reason;
    motion_stop();
  }
}

static void tick(void) {
  motors_watch_battery(&latest);
  panel_tick(&latest);
  if (is_armed && button_is_down) control_stop(STOP_BUTTON);
  const mouse_state fault = motion_tick(&latest, false, false);
  if (fault == MOUSE_IDLE) return;
  control_stop(fault == MOUSE_STALL ? STOP_STALL : fault == MOUSE_BATTERY ? STOP_BATTERY : STOP_WALL);
}

/* It lets the other interrupts in, so that no encoder count is lost. */
ISR(TIMER2_COMPB_vect, ISR_NOBLOCK) {
  static volatile bool is_ticking;
  if (is_ticking) return;
  is_ticking = true;
  if (hardware_take_sample(&latest)) tick();
  is_ticking = false;
}

void control_init(void) {
  OCR2B = READINGS_DONE_COUNT;
  TIMSK2 |= _BV(OCIE2B);
}

void control_arm(void) { is_armed = true; }

void control_begin(const mouse_action *action) {
  is_racing = action->kind == MOUSE_RACE && !action->is_dash;
  if (is_racing) fetch_motion();
  else motion = (mouse_motion){'F', 2 * logic_dashCells()};
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    is_busy = true;
    if (!control_stopped) motion_begin(action);
  }
}

void control_leave_wall(void) {
  ATOMIC_BLOCK(ATOMIC_FORCEON) {
    control_begin(&(mouse_action){.kind = MOUSE_PARK});
    path.position_mm = -WALL_TO_CENTRE_MM;
    path_extend(WALL_TO_CENTRE_MM);
  }
}

bool control_is_busy(void) { return is_busy && !control_stopped; }

uint8_t control_result(void) { return result; }

sample control_sample(void) {
  sample copy;
  ATOMIC_BLOCK(ATOMIC_FORCEON) { copy = latest; }
  return copy;
}
