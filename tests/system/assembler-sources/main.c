/* With helper.c, a program whose assembly has most of what the compiler can write. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/pgmspace.h>
#include <stdint.h>

extern uint8_t mix(uint8_t value);
extern const char *name_of(uint8_t index);
extern volatile uint8_t ticks;

uint8_t shared[4];
uint16_t counter;
static uint8_t scratch[9];
uint8_t kept __attribute__((section(".noinit")));
const uint8_t table[] PROGMEM = {1, 2, 3, 250};
const __flash uint16_t words[] = {0x1234, 0xfedc, 7};
const char *greeting = "hello, world";
float scale = 1.5f;
struct { uint8_t tag; uint32_t value; uint64_t wide; } record = {1, 0xdeadbeef, 1ULL << 40};

__attribute__((weak, noinline)) void hook(void) { PORTB = 1; }
__attribute__((weak)) void unused_hook(void) { PORTB = 2; }
void other_name(void) __attribute__((alias("unused_hook")));
extern void absent(void) __attribute__((weak));

__attribute__((naked, used, section(".init3"))) static void early(void) { DDRB = 0xff; }

ISR(INT0_vect) { ticks++; }

uint8_t (*volatile chosen)(uint8_t) = mix;
__attribute__((constructor)) static void prepare(void) { counter = absent ? 3 : 4; }

int main(void)
{
    static uint8_t calls = 3;
    volatile uint8_t frame[70];
    for (uint8_t i = 0; i < sizeof scratch; i++) {
        scratch[i] = mix(pgm_read_byte(&table[i & 3])) + calls++;
        frame[i] = *name_of(i) ^ "world"[i & 3] ^ *PSTR("in flash");
    }
    __asm__ volatile("1: dec %0\n\tbrne 1b ; waits" : "+r"(kept));
    hook();
    return scratch[counter & 7] + words[shared[0]] + frame[3];
}
