#include "serial.h"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <util/atomic.h>

enum { BUFFER_BYTES = 128 };

typedef struct {
  uint8_t bytes[BUFFER_BYTES];
  /* They count on for ever, modulo 256. */
  uint8_t written, read;
} ring;

static volatile ring received, to_send;

void serial_init(void) { UCSR0B |= _BV(RXCIE0); }

ISR(USART_RX_vect) {
  const uint8_t byte = UDR0;
  if ((uint8_t)(received.written - received.read) < BUFFER_BYTES) {
    received.bytes[received.written++ % BUFFER_BYTES] = byte;
  }
}

ISR(USART_UDRE_vect) {
  if (to_send.read != to_send.written) UDR0 = to_send.bytes[to_send.read++ % BUFFER_BYTES];
  else UCSR0B &= ~_BV(UDRIE0);
}

bool serial_has_byte(void) { return received.read != received.written; }

bool serial_take_byte(uint8_t *byte) {
  if (!serial_has_byte()) return false;
  *byte = received.bytes[received.read % BUFFER_BYTES];
  received.read++;
  return true;
}

void serial_write(const char *line, uint8_t length) {
  if ((uint8_t)(to_send.written - to_send.read) + length > BUFFER_BYTES) return;
  for (uint8_t i = 0; i < length; i++) {
    to_send.bytes[to_send.written % BUFFER_BYTES] = line[i];
    to_send.written++;
  }
  ATOMIC_BLOCK(ATOMIC_FORCEON) { UCSR0B |= _BV(UDRIE0); }
}
