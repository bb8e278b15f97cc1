/* Output for the programs beside this file, on an ATmega128 under simavr. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

static void put(char c) {
  UCSR0B = _BV(TXEN0);
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = c;
}

static void print(const char *label, const uint8_t *bytes, uint8_t length) {
  while (*label) put(*label++);
  put(' ');
  for (uint8_t i = 0; i < length; i++) {
    put("0123456789abcdef"[bytes[i] >> 4]);
    put("0123456789abcdef"[bytes[i] & 15]);
  }
  put('\n');
}

/* simavr exits when the chip sleeps with interrupts off. */
static void stop(void) {
  cli();
  sleep_mode();
}
