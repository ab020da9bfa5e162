/* What differs between robots. The host sends it from the profile at every connection. */
#ifndef SETTINGS_H
#define SETTINGS_H

#include "mouse_link.h"

/* The name on the wire, the least, the greatest and the default. docs/ukmarsbot.md gives the meanings. */
#define SETTINGS(X)                      \
  X(cellMm, 180, 180, 180)               \
  X(searchMmPerS, 50, 1000, 400)         \
  X(searchMmPerS2, 200, 6000, 2000)      \
  X(searchTurnMmPerS, 0, 800, 300)       \
  X(dashMmPerS, 50, 2500, 1000)          \
  X(spinDegPerS, 30, 1000, 360)          \
  X(spinDegPerS2, 200, 10000, 3600)      \
  X(straightMmPerS, 50, 2500, 1000)      \
  X(straightMmPerS2, 200, 6000, 2000)    \
  X(turnMmPerS, 50, 800, 400)            \
  X(leftCountsPerM, 500, 10000, 2294)    \
  X(rightCountsPerM, 500, 10000, 2294)   \
  X(trackTenthsMm, 500, 1000, 752)       \
  X(leftEncoderSign, -1, 1, -1)          \
  X(rightEncoderSign, -1, 1, 1)          \
  X(leftMotorSign, -1, 1, 1)             \
  X(rightMotorSign, -1, 1, -1)           \
  X(motorMmPerSPerV, 20, 2000, 280)      \
  X(motorLagMs, 20, 1000, 190)           \
  X(motorFrictionMv, 0, 3000, 120)       \
  X(motorMaxMv, 1000, 9000, 6000)        \
  X(forwardMvPerMm, 0, 5000, 420)        \
  X(forwardMvPerMmPerS, 0, 200, 24)      \
  X(turnMvPerMm, 0, 5000, 420)           \
  X(turnMvPerMmPerS, 0, 200, 24)         \
  X(centringMm, 40, 1000, 120)           \
  X(batteryLowMv, 0, 10000, 6400)        \
  X(advancedSensors, 0, 1, 0)            \
  X(leftCentred, 1, 1023, 150)           \
  X(rightCentred, 1, 1023, 150)          \
  X(frontCentred, 1, 2046, 425)          \
  X(leftThreshold, 1, 1023, 60)          \
  X(rightThreshold, 1, 1023, 60)         \
  X(frontThreshold, 1, 2046, 18)         \
  X(frontLeftPercent, 0, 99, 0)          \
  X(sideSpotTrimMm, -30, 60, 0)          \
  X(sideSpotSkewMm, -30, 30, 0)          \
  X(sideGapTrimMm, -45, 60, 0)           \
  X(frontGapTrimMm, -30, 60, 0)

#define AS_FIELD(name, least, greatest, usual) int16_t name;
typedef struct {
  SETTINGS(AS_FIELD)
} settings_values;

/* Worked out from the settings, since a division takes this chip 30 us. */
typedef struct {
  float mm_per_count[2];
  float half_track_mm;
  /* The turn for each mm by which the left wheel outruns the right. */
  float rad_per_mm;
  float mv_per_mm_per_s;
  /* For a change of speed that is made in one tick. */
  float mv_per_speed_change;
  float centring_rad_per_mm;
} settings_factors;

extern settings_values settings;
extern settings_factors factors;

void settings_load(const settings_values *in_flash);
void settings_reset(void);
mouse_set_result settings_set(const char *name, int32_t value);
bool settings_range(const char *name, int32_t *least, int32_t *greatest);

#endif
