#include "jog.h"

#include <stdlib.h>

#include "locator.h"
#include "motion.h"
#include "motors.h"
#include "path.h"
#include "settings.h"

static enum { NONE, STOPPING, MOVING } phase;
/* What is still to begin. */
static int16_t degrees, mm;
static bool in_reverse;

void jog_begin(const mouse_action *action) {
  degrees = action->jog_degrees;
  mm = action->jog_mm;
  phase = STOPPING;
}

void jog_stop(void) { phase = NONE; }
bool jog_is_under_way(void) { return phase != NONE; }

static void set_off(void) {
  motion_stop();
  path_reset();
  locator_reset();
  path_set_limits(settings.searchMmPerS, settings.searchMmPerS2, 0);
  path_spin(degrees);
  in_reverse = mm < 0;
  phase = MOVING;
}

mouse_state jog_tick(const sample *now, bool held, bool bench) {
  if (phase == STOPPING) {
    /* The last move may still be rolling to the centre of its cell. */
    if (held || motors_are_following()) return motion_tick(now, held, bench);
    set_off();
  }
  if (path_has_arrived()) {
    path_extend(abs(mm));
    mm = 0;
  }
  path_tick(held);
  /* The path knows only forward. With no wall in view there is no middle to steer for, so it holds its heading. */
  if (in_reverse) path.moved_mm = -path.moved_mm;
  offset[RIGHT_MM] = 0;
  const mouse_state fault = motors_follow_path(now);
  if (fault == MOUSE_IDLE && path_has_arrived() && !motors_are_following()) {
    phase = NONE;
    motion_done(0);
  }
  return fault;
}
