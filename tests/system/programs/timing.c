/* Timer 1 counts the cycles of one interrupt, and of ten frames. */
#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <stdio.h>

ISR(TIMER0_OVF_vect, ISR_NAKED) {
  __asm__ volatile("out %0, r1\n reti" ::"I"(_SFR_IO_ADDR(TCCR0B)));
}

static int put(char character, FILE *stream) {
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = character;
  return 0;
}

static FILE uart = FDEV_SETUP_STREAM(put, NULL, _FDEV_SETUP_WRITE);

static __attribute__((noinline)) uint16_t spin(void) {
  TCNT0 = 0;
  TCNT1 = 0;
  TCCR0B = 1 << CS00;
  __builtin_avr_delay_cycles(600);
  return TCNT1;
}

int main(void) {
  UBRR0L = 8;
  UCSR0B = 1 << TXEN0;
  stdout = &uart;
  TCCR1B = 1 << CS10;

  uint16_t undisturbed = spin();
  TCCR0B = 0;
  TIFR0 = 1 << TOV0;
  TIMSK0 = 1 << TOIE0;
  sei();
  uint16_t interrupted = spin();
  cli();

  TCNT1 = 0;
  for (uint8_t count = 0; count < 10; count++) put('-', NULL);
  loop_until_bit_is_set(UCSR0A, TXC0);
  uint16_t frames = TCNT1;

  printf("\nundisturbed %u\ninterrupt %u\nframes %u\n", undisturbed, interrupted - undisturbed, frames);
  sleep_mode();
}
