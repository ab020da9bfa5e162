#include "locator.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "path.h"

#define SQUARED(x) ((x) * (x))

/* Standard deviations at the start. The drift is that of wheels 1% apart. */
#define PLACING_MM 4.0f
#define PLACING_RAD 0.04f
#define USUAL_DRIFT 1.3e-4f

/* Variances that each mm of travel and each rad of turning add, mostly through slip. */
#define AHEAD_PER_MM 0.03f
#define RIGHT_PER_MM 0.004f
#define HEADING_PER_MM 3e-7f
#define DRIFT_PER_MM 1e-13f
#define PLACE_PER_RAD 5.0f
#define HEADING_PER_RAD 1e-4f

/* Updating the covariance is most of the work, so it waits for this much movement. */
#define BATCH_MM 12.0f
#define BATCH_RAD 0.15f

/* So that one stray reading cannot throw the mouse, an innovation is cut to this many standard deviations. */
#define MAX_DEVIATIONS 3.0f

float offset[STATES];

static float covariance[STATES][STATES];
static float batched_mm, batched_rad;

void locator_reset(void) {
  memset(offset, 0, sizeof offset);
  memset(covariance, 0, sizeof covariance);
  covariance[AHEAD_MM][AHEAD_MM] = covariance[RIGHT_MM][RIGHT_MM] = SQUARED(PLACING_MM);
  covariance[CLOCKWISE_RAD][CLOCKWISE_RAD] = SQUARED(PLACING_RAD);
  covariance[DRIFT][DRIFT] = SQUARED(USUAL_DRIFT);
  batched_mm = batched_rad = 0;
}

/* When one offset grows by `factor` times another, it takes on that much of the other's uncertainty. */
static void carry_uncertainty(uint8_t to, uint8_t from, float factor) {
  if (factor == 0) return;
  float *row = covariance[to];
  for (uint8_t i = 0; i < STATES; i++) row[i] += factor * covariance[from][i];
  row[to] += factor * row[from];
  for (uint8_t i = 0; i < STATES; i++) covariance[i][to] = row[i];
}

/* The Kalman prediction: drift bends the heading, the heading moves the mouse sideways, and the tyres slip. */
static void predict_covariance(void) {
  const float mm = batched_mm, rad = fabsf(batched_rad);
  carry_uncertainty(CLOCKWISE_RAD, DRIFT, mm);
  carry_uncertainty(RIGHT_MM, CLOCKWISE_RAD, mm);
  carry_uncertainty(AHEAD_MM, RIGHT_MM, batched_rad);
  carry_uncertainty(RIGHT_MM, AHEAD_MM, -batched_rad);
  covariance[AHEAD_MM][AHEAD_MM] += AHEAD_PER_MM * mm + PLACE_PER_RAD * rad;
  covariance[RIGHT_MM][RIGHT_MM] += RIGHT_PER_MM * mm + PLACE_PER_RAD * rad;
  covariance[CLOCKWISE_RAD][CLOCKWISE_RAD] += HEADING_PER_MM * mm + HEADING_PER_RAD * rad;
  covariance[DRIFT][DRIFT] += DRIFT_PER_MM * mm;
  batched_mm = batched_rad = 0;
}

void locator_move(float mm, float clockwise_rad) {
  offset[CLOCKWISE_RAD] += clockwise_rad + offset[DRIFT] * mm - path.turned_rad;
  offset[AHEAD_MM] += mm - path.moved_mm + path.turned_rad * offset[RIGHT_MM];
  offset[RIGHT_MM] += mm * offset[CLOCKWISE_RAD] - path.turned_rad * offset[AHEAD_MM];
  batched_mm += path.moved_mm;
  batched_rad += path.turned_rad;
  if (batched_mm > BATCH_MM || fabsf(batched_rad) > BATCH_RAD) predict_covariance();
}

/*
 * The Kalman update. The innovation is what was measured less what was expected. Each offset is corrected by as much
 * of it as the offset varies together with the measurement, which is the cross covariance.
 */
void locator_measure(const float weights[DRIFT], float measured, float deviation) {
  float cross_covariance[STATES] = {0};
  float innovation = measured;
  float variance = SQUARED(deviation);
  for (uint8_t j = 0; j < DRIFT; j++) {
    if (weights[j] == 0) continue;
    innovation -= weights[j] * offset[j];
    for (uint8_t i = 0; i < STATES; i++) cross_covariance[i] += covariance[j][i] * weights[j];
  }
  for (uint8_t j = 0; j < DRIFT; j++) variance += weights[j] * cross_covariance[j];
  if (SQUARED(innovation) > SQUARED(MAX_DEVIATIONS) * variance) {
    innovation = copysignf(MAX_DEVIATIONS * sqrtf(variance), innovation);
  }

  const float inverse = 1 / variance;
  for (uint8_t i = 0; i < STATES; i++) {
    const float gain = cross_covariance[i] * inverse;
    offset[i] += gain * innovation;
    for (uint8_t j = i; j < STATES; j++) covariance[j][i] = covariance[i][j] -= gain * cross_covariance[j];
  }
}
