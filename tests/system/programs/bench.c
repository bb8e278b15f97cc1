/* A benchmark as vendors' projects have them: clock and watchdog set-up, printf, and timers. */
#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/power.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <stdio.h>

#ifndef TIMSK1
#define TIMSK1 TIMSK
#endif

static uint8_t EEMEM stored[] = {11, 22, 33};
static volatile uint8_t ticks;

ISR(TIMER1_COMPA_vect) { ticks++; }

static int put(char character, FILE *stream) {
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = character;
  return 0;
}

static FILE uart = FDEV_SETUP_STREAM(put, NULL, _FDEV_SETUP_WRITE);

static __attribute__((noinline)) uint16_t timed(uint16_t turns) {
  TCCR1B = 1 << CS10;
  TCNT1 = 0;
  while (turns--) __asm__ volatile("nop");
  uint16_t cycles = TCNT1;
  TCCR1B = 0;
  return cycles;
}

int main(void) {
  wdt_disable();
#ifdef CLKPR
  clock_prescale_set(clock_div_1);
#endif
  UBRR0L = 8;
  UCSR0B = 1 << TXEN0;
  stdout = &uart;

  printf("cycles %u\n", timed(1001) - timed(1));
  eeprom_write_byte(&stored[1], eeprom_read_byte(&stored[2]) + 1);
  printf("eeprom %u%u\n", eeprom_read_byte(&stored[0]), eeprom_read_byte(&stored[1]));

  TCNT1 = 0;
  TCCR1B = 1 << WGM12 | 1 << CS11;
  OCR1A = 999;
  TIMSK1 = 1 << OCIE1A;
  sei();
  while (ticks < 50) sleep_mode();
  printf("ticks %u\n", ticks);

#ifdef HALT
  cli();
  sleep_mode();
#endif
  return -3;
}
