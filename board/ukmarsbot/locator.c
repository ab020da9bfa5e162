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

/* A stray reading counts for no more than one that is this many deviations out. */
#define MAX_SURPRISE 3.0f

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

/* What `offset[to] += factor * offset[from]` does to the covariance. */
static void shear(uint8_t to, uint8_t from, float factor) {
  if (factor == 0) return;
  float *row = covariance[to];
  for (uint8_t i = 0; i < STATES; i++) row[i] += factor * covariance[from][i];
  row[to] += factor * row[from];
  for (uint8_t i = 0; i < STATES; i++) covariance[i][to] = row[i];
}

static void spread_covariance(void) {
  const float mm = batched_mm, rad = fabsf(batched_rad);
  shear(CLOCKWISE_RAD, DRIFT, mm);
  shear(RIGHT_MM, CLOCKWISE_RAD, mm);
  shear(AHEAD_MM, RIGHT_MM, batched_rad);
  shear(RIGHT_MM, AHEAD_MM, -batched_rad);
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
  if (batched_mm > BATCH_MM || fabsf(batched_rad) > BATCH_RAD) spread_covariance();
}

void locator_measure(const float weights[DRIFT], float measured, float deviation) {
  float shared[STATES] = {0};
  float surprise = measured;
  float variance = SQUARED(deviation);
  for (uint8_t j = 0; j < DRIFT; j++) {
    if (weights[j] == 0) continue;
    surprise -= weights[j] * offset[j];
    for (uint8_t i = 0; i < STATES; i++) shared[i] += covariance[j][i] * weights[j];
  }
  for (uint8_t j = 0; j < DRIFT; j++) variance += weights[j] * shared[j];
  if (SQUARED(surprise) > SQUARED(MAX_SURPRISE) * variance) {
    surprise = copysignf(MAX_SURPRISE * sqrtf(variance), surprise);
  }

  const float inverse = 1 / variance;
  for (uint8_t i = 0; i < STATES; i++) {
    const float gain = shared[i] * inverse;
    offset[i] += gain * surprise;
    for (uint8_t j = i; j < STATES; j++) covariance[j][i] = covariance[i][j] -= gain * shared[j];
  }
}
