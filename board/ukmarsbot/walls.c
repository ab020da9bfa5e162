#include "walls.h"

#include <math.h>

#include "locator.h"
#include "path.h"
#include "settings.h"

/* From the centre of a cell to the face of a wall, and to the far corner of a post. */
#define WALL_FACE_MM 84.0f
#define POST_END_MM 96.0f

/* The side sensors aim 60 degrees from ahead, so a beam runs on this far for each mm that it goes sideways. */
#define BEAM_SLOPE 0.577f

/* A side beam is clear of both posts when its spot is within this of the middle of the wall. */
#define MID_WALL_MM 52.0f
/* A post's corner is looked for within this of where it should be. */
#define POST_WINDOW_MM 32.0f
/* How many times faster than the mouse the outer beam moves, late in a curve. */
#define CURVE_SWEEP 2.8f

/* The wall ahead gives a distance from this far short of the centre, and an angle from this far. */
#define FRONT_RANGE_MM 110.0f
#define SQUARING_RANGE_MM 10.0f
/* A reading that is further out than this comes from something else. */
#define FRONT_DOUBT_MM 40.0f

/* How far each kind of measurement is trusted, as standard deviations. */
#define SIDE_WALL_MM 2.5f
#define POST_SIDE_MM 4.0f
#define POST_END_DEVIATION_MM 3.0f
#define FRONT_WALL_MM 1.5f
#define FRONT_WALL_PER_MM 0.08f
#define SQUARING_RAD 0.04f

/* Each of the three walls takes its turn, which spreads the work over the ticks. */
enum { FRONT = 2, TICKS_PER_ROUND = 4 };

typedef struct {
  /* From the sensors to their walls, with the mouse in the centre. */
  int8_t side_gap_mm, front_gap_mm;
  /* How far ahead of the axle a side beam meets its wall. */
  int8_t spot_mm;
  /* How far into a curve the outer beam leaves the post, and its reading over a centred wall's. */
  int8_t curve_post_mm, curve_post_tenths;
} geometry;

static const geometry BOARDS[] = {{54, 40, 68, 92, 15}, {70, 44, 94, 83, 22}};

static uint16_t post_peak[2];
static struct {
  uint32_t side[2], front;
  uint16_t samples;
} survey;

static const geometry *board(void) { return &BOARDS[settings.advancedSensors]; }
static int16_t spot_ahead_mm(void) { return board()->spot_mm + settings.sideSpotTrimMm; }
static int8_t sign_of(uint8_t side) { return side == RIGHT ? 1 : -1; }
static uint16_t threshold_of(uint8_t side) { return side == RIGHT ? settings.rightThreshold : settings.leftThreshold; }

/* Light falls with the square of distance, so one calibrated reading gives the rest. */
static float mm_beyond_centred(uint16_t reading, int16_t centred, int16_t gap_mm) {
  return gap_mm * (sqrtf((float)centred / (reading ? reading : 1)) - 1);
}

static void measure_side(uint8_t side, uint16_t reading, float deviation_mm) {
  const int16_t centred = side == RIGHT ? settings.rightCentred : settings.leftCentred;
  /* Turning towards a wall brings the sensor nearer, and also aims it more squarely, which looks nearer still. */
  const float weights[] = {0, 1, spot_ahead_mm() + board()->side_gap_mm * (BEAM_SLOPE / 2)};
  locator_measure(weights, -sign_of(side) * mm_beyond_centred(reading, centred, board()->side_gap_mm), deviation_mm);
}

/*
 * Where no wall follows a post, the reading falls as the beam slips off its far corner, and that fixes the distance.
 * By the path, the beam has `to_corner_mm` to go, and it went `swept_mm` in this tick.
 */
static void watch_post(uint8_t side, uint16_t reading, float to_corner_mm, float swept_mm) {
  uint16_t *peak = &post_peak[side];
  if (fabsf(to_corner_mm) > POST_WINDOW_MM || swept_mm == 0) {
    *peak = 0;
    return;
  }
  if (reading > *peak) *peak = reading;
  if (*peak <= threshold_of(side) || reading >= *peak / 2) return;
  const int8_t sign = sign_of(side);
  const float weights[] = {1, -sign * BEAM_SLOPE, -sign * (WALL_FACE_MM + BEAM_SLOPE * spot_ahead_mm())};
  locator_measure(weights, to_corner_mm + swept_mm / 2, POST_END_DEVIATION_MM);
  /* In open country, posts are all that there is to steer by. */
  measure_side(side, path.shape == CURVE ? *peak * 10 / board()->curve_post_tenths : *peak, POST_SIDE_MM);
  *peak = 0;
}

/* Late in a curve the outer beam sweeps over the post beside the way out. A staircase may offer nothing else. */
static void watch_curve(const sample *now) {
  const uint8_t outer = path.curve_side > 0 ? LEFT : RIGHT;
  const float to_corner_mm = (board()->curve_post_mm - path.into_curve_mm) * CURVE_SWEEP - settings.sideSpotTrimMm;
  watch_post(outer, now->side[outer], to_corner_mm, path.moved_mm * CURVE_SWEEP);
}

static void measure_front(const sample *now) {
  const float to_centre_mm = (path.position_mm > HALF_CELL_MM / 2 ? CELL_MM : 0) - path.position_mm;
  if (to_centre_mm > FRONT_RANGE_MM || now->front <= (uint16_t)settings.frontThreshold) return;
  const int16_t gap_mm = board()->front_gap_mm + settings.frontGapTrimMm;
  const float ahead_mm = to_centre_mm - mm_beyond_centred(now->front, settings.frontCentred, gap_mm);
  if (fabsf(ahead_mm - offset[AHEAD_MM]) > FRONT_DOUBT_MM) return;
  locator_measure((const float[]){1, 0, 0}, ahead_mm, FRONT_WALL_MM + FRONT_WALL_PER_MM * fabsf(to_centre_mm));

  if (!settings.advancedSensors || settings.frontLeftPercent == 0 || to_centre_mm > SQUARING_RANGE_MM) return;
  /* At this range, the left sensor's share of the light happens to grow by one for each rad clockwise. */
  const float clockwise_rad = (float)now->front_left / now->front - settings.frontLeftPercent * 0.01f;
  locator_measure((const float[]){0, 0, 1}, clockwise_rad, SQUARING_RAD);
}

void walls_locate(const sample *now) {
  static uint8_t turn;
  turn = (turn + 1) % TICKS_PER_ROUND;
  if (path.shape == CURVE) watch_curve(now);
  if (path.shape != STRAIGHT) return;
  float spot_mm = path.position_mm + spot_ahead_mm();
  if (spot_mm > POST_END_MM + POST_WINDOW_MM) spot_mm -= CELL_MM;
  const bool on_wall = fabsf(spot_mm) < MID_WALL_MM;
  for (uint8_t side = LEFT; side <= RIGHT; side++) {
    const uint16_t reading = now->side[side];
    watch_post(side, reading, POST_END_MM - spot_mm, path.moved_mm);
    if (on_wall && turn == side && reading > threshold_of(side)) measure_side(side, reading, SIDE_WALL_MM);
  }
  if (turn == FRONT) measure_front(now);
}

bool walls_is_close_ahead(const sample *now) { return now->front > (uint16_t)settings.frontCentred / 4; }

static uint8_t walls_from(uint16_t left, bool ahead, uint16_t right) {
  return (left > threshold_of(LEFT) ? MOUSE_WALL_LEFT : 0) | (ahead ? MOUSE_WALL_AHEAD : 0) |
         (right > threshold_of(RIGHT) ? MOUSE_WALL_RIGHT : 0);
}

uint8_t walls_look(const sample *now) {
  return walls_from(now->side[LEFT], walls_is_close_ahead(now), now->side[RIGHT]);
}

void walls_survey(const sample *now) {
  survey.side[LEFT] += now->side[LEFT];
  survey.side[RIGHT] += now->side[RIGHT];
  survey.front += now->front;
  survey.samples++;
}

uint8_t walls_finish_survey(void) {
  const uint16_t samples = survey.samples ? survey.samples : 1;
  const bool ahead = survey.front / samples > (uint16_t)settings.frontThreshold;
  const uint8_t walls = walls_from(survey.side[LEFT] / samples, ahead, survey.side[RIGHT] / samples);
  survey.side[LEFT] = survey.side[RIGHT] = survey.front = survey.samples = 0;
  return walls;
}
