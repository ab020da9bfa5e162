/* The serial port, with a buffer each way so that neither end waits for the other. */
#ifndef SERIAL_H
#define SERIAL_H

#include <stdbool.h>
#include <stdint.h>

/* After hardware_init. */
void serial_init(void);

bool serial_has_byte(void);
bool serial_take_byte(uint8_t *byte);

/* Drops the whole line if there is no room for it. */
void serial_write(const char *line, uint8_t length);

#endif
