/* The Arduino Nano on the UKMARSBOT main board: its clock, encoders, sensors and motors. */
#ifndef HARDWARE_H
#define HARDWARE_H

#include <stdbool.h>
#include <stdint.h>

enum { LEFT, RIGHT };
enum { TICK_MS = 4, MAX_PWM = 255 };
#define TICK_S (TICK_MS / 1000.0f)

/* Everything that is measured once a tick. */
typedef struct {
  uint32_t now_ms;
  /* Since the last sample, positive forward. */
  int8_t counts[2];
  /* Lit minus dark. */
  uint16_t side[2];
  uint16_t front;
  /* The left sensor's part of `front`, on the advanced board. */
  uint16_t front_left;
  uint16_t battery_mv;
  /* The four switches and the button share one input, through a ladder of resistors. */
  uint16_t switches;
} sample;

void hardware_init(void);

/* Sleeps until there is a sample or an interrupt has left other work. */
void hardware_wait(bool (*has_other_work)(void));
bool hardware_take_sample(sample *out);

/* From -MAX_PWM to MAX_PWM, positive forward. At 0 the driver shorts the motor, which brakes it. */
void hardware_set_motors(int16_t left, int16_t right);

#endif
