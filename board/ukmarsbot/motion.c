#include "motion.h"

#include <math.h>

#include "locator.h"
#include "motors.h"
#include "path.h"
#include "settings.h"
#include "walls.h"

/*
 * A cell's walls are read over this stretch, in mm short of its centre. It begins where a curve into the cell ends,
 * and leaves the host 28 mm in which to ask for the next curve.
 */
#define SURVEY_FROM_MM (CELL_MM - CURVE_REACH_MM)
#define SURVEY_TO_MM 98.0f

/* Before a spin the mouse has until its motors go off to come this near the centre, by the wall ahead if any. */
#define SQUARED_UP_MM 2.0f

typedef enum {
  /* The motors are off, and nothing is known of where the mouse is. */
  STOPPED,
  /* No action, though the mouse may be rolling to the centre of its cell. */
  READY,
  BEGINNING,
  CENTRING,
  SPINNING,
  WAITING,
  ENTERING,
  RACING,
  DASHING,
  REPORTING,
} motion_phase;

static motion_phase phase;
static mouse_action action;
static int32_t result;
/* The walls that the mouse saw on its way into this cell. */
static uint8_t seen_walls;
static uint32_t since_ms;
static bool after_curve;
static bool on_bench;

void motion_stop(void) {
  motors_off();
  phase = STOPPED;
}

void motion_begin(const mouse_action *next) {
  if (phase == STOPPED) {
    path_reset();
    locator_reset();
    walls_finish_survey();
  }
  action = *next;
  phase = BEGINNING;
}

static void report(int32_t value) {
  result = value;
  phase = REPORTING;
}

/* The target lies past the centre of this cell, and there is a wall in the way. */
static bool is_heading_for_wall(const sample *now) {
  return !on_bench && path.shape == STRAIGHT && walls_is_close_ahead(now) &&
         path.position_mm + path.remaining_mm > HALF_CELL_MM / 2;
}

static void use_search_limits(void) {
  path_set_limits(settings.searchMmPerS, settings.searchMmPerS2, settings.searchTurnMmPerS);
}

/* A move or a dash flows on from the last if it can. Everything else begins at rest in the centre. */
static void begin(void) {
  if (action.is_dash) {
    after_curve = false;
    phase = DASHING;
    return;
  }
  const bool barred = on_bench ? action.bench_result == MOUSE_BLOCKED : seen_walls & (1 << action.turn);
  use_search_limits();
  phase = CENTRING;
  if (action.kind != MOUSE_MOVE || action.turn == MOUSE_BACK || barred || path_has_arrived()) return;
  if (action.turn == MOUSE_AHEAD) path_extend(CELL_MM);
  else if (path_can_curve()) path_curve(action.turn == MOUSE_RIGHT ? 1 : -1, CELL_MM);
  else return;
  phase = ENTERING;
}

static bool is_centred(void) {
  return path_has_arrived() && (fabsf(offset[AHEAD_MM]) < SQUARED_UP_MM || !motors_are_following());
}

static void leave_centre(const sample *now) {
  since_ms = now->now_ms;
  if (action.kind == MOUSE_RACE) {
    path_set_limits(settings.straightMmPerS, settings.straightMmPerS2, settings.turnMmPerS);
    after_curve = false;
    phase = RACING;
  } else if (action.kind == MOUSE_PARK) {
    phase = WAITING;
  } else if (on_bench ? action.bench_result == MOUSE_BLOCKED : walls_is_close_ahead(now)) {
    report(MOUSE_BLOCKED);
  } else {
    path_extend(CELL_MM);
    phase = ENTERING;
  }
}

static void enter(const sample *now) {
  if (path.curve_side) {
    /* Once in a curve the mouse cannot see its wall in time, so it keeps looking until the curve begins. */
    if (on_bench || path.shape != STRAIGHT || !walls_is_beside(now, path.curve_side > 0 ? RIGHT : LEFT)) return;
    path_cancel_curve();
    phase = CENTRING;
  } else if (path.remaining_mm > CELL_MM && is_heading_for_wall(now)) {
    /* The survey missed this wall. There is just room to stop and look again. */
    path_extend(-CELL_MM);
    action.turn = MOUSE_AHEAD;
    phase = CENTRING;
  } else if (path.remaining_mm <= SURVEY_FROM_MM && path.moved_mm > 0) {
    walls_survey(now);
    if (path.remaining_mm > SURVEY_TO_MM) return;
    seen_walls = walls_finish_survey();
    report(on_bench ? action.bench_result : seen_walls);
  }
}

/* Lays the next motion if the path is ready for it. */
static bool lay(mouse_motion motion) {
  const int8_t side = motion.letter == 'R' ? 1 : -1;
  const bool curves = motion.letter != 'F' && motion.number == MOUSE_CURVE_90;
  if (motion.letter == 'F') {
    path_extend(motion.number * HALF_CELL_MM);
  } else if (curves) {
    path_extend(HALF_CELL_MM);
    path_curve(side, HALF_CELL_MM);
  } else if (is_centred()) {
    path_spin(motion.number == MOUSE_SPIN_180 ? 180 * side : 90 * side);
  } else {
    return false;
  }
  after_curve = curves;
  return true;
}

/* Lays as much of the route as the path is ready for. */
static mouse_state follow_route(const sample *now) {
  if (is_heading_for_wall(now)) return MOUSE_CRASH;
  while (action.motions > 0 && !path.curve_side && path.shape != SPIN) {
    const mouse_motion *motion = route_peek();
    if (!motion && (after_curve || path_has_arrived())) return MOUSE_STARVED;
    if (!motion || !lay(*motion)) return MOUSE_IDLE;
    route_take();
    action.motions--;
  }
  return MOUSE_IDLE;
}

static int16_t within_dash_speed(int16_t mm_per_s) {
  return mm_per_s < settings.dashMmPerS ? mm_per_s : settings.dashMmPerS;
}

/* Keeps to the speed from which the mouse can brake to search speed by the place where it reads its last cell. */
static void pace_dash(void) {
  int16_t top_mm_per_s = within_dash_speed(settings.straightMmPerS);
  if (action.motions == 0) {
    const float room_mm = path.remaining_mm - path.moved_mm - SURVEY_FROM_MM;
    if (room_mm <= 0) {
      use_search_limits();
      phase = ENTERING;
      return;
    }
    const float search_squared = (float)settings.searchMmPerS * settings.searchMmPerS;
    top_mm_per_s = fminf(top_mm_per_s, sqrtf(search_squared + 2 * settings.straightMmPerS2 * room_mm));
  }
  path_set_limits(top_mm_per_s, settings.straightMmPerS2, within_dash_speed(settings.turnMmPerS));
}

static mouse_state advance(const sample *now, bool held) {
  /* A mouse that is held may still roll past the place where walls are read. */
  if (phase == ENTERING) enter(now);
  if (phase == BEGINNING && !held) begin();
  /* It may also roll through a curve, and then needs the straight beyond to brake in. */
  if (phase == DASHING) {
    const mouse_state fault = follow_route(now);
    pace_dash();
    return fault;
  }
  if (held) return MOUSE_IDLE;
  if (phase == CENTRING && is_centred()) {
    if (action.kind != MOUSE_RACE) path_spin(action.turn == MOUSE_LEFT ? -90 : 90 * action.turn);
    phase = SPINNING;
  }
  if (phase == SPINNING && path_has_arrived()) leave_centre(now);
  if (phase == WAITING && now->now_ms - since_ms >= action.wait_ms) report(0);
  if (phase == RACING) {
    const mouse_state fault = follow_route(now);
    if (fault != MOUSE_IDLE) return fault;
    if (action.motions == 0 && path_has_arrived()) report(now->now_ms - since_ms);
  }
  if (phase == REPORTING) {
    phase = READY;
    motion_done(result);
  }
  return MOUSE_IDLE;
}

mouse_state motion_tick(const sample *now, bool held, bool bench) {
  if (phase == STOPPED) return MOUSE_IDLE;
  on_bench = bench;
  path_tick(held);
  const mouse_state fault = motors_follow_path(now);
  if (fault != MOUSE_IDLE) return fault;
  if (!on_bench && motors_are_following()) walls_locate(now);
  return advance(now, held);
}
