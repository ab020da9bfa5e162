/* The Arduino Nano on the UKMARSBOT main board. Nothing else touches a register or runs in an interrupt. */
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
} sample;

void hardware_init(void);

/* Sleeps until there is a sample or a byte to take. */
void hardware_wait(void);
bool hardware_take_sample(sample *out);
bool hardware_take_byte(uint8_t *byte);

void hardware_write(const char *line, uint8_t length);

/* From -MAX_PWM to MAX_PWM, positive forward. At 0 the driver shorts the motor, which brakes it. */
void hardware_set_motors(int16_t left, int16_t right);

#endif
