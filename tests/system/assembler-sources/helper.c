#include <avr/io.h>
#include <stdint.h>

volatile uint8_t ticks;
uint8_t shared[16];
uint16_t counter = 5;
static uint8_t scratch[3];

void hook(void) { PORTB = scratch[ticks]++; }

uint8_t mix(uint8_t value)
{
    switch (value) {
    case 0: return ticks;
    case 1: return shared[9];
    case 2: PORTB = 9; return 1;
    case 3: DDRB = 3; return 8;
    case 4: ticks = 4; return 2;
    case 5: hook(); return 7;
    case 6: return PINB;
    case 7: counter++; return 0;
    case 8: return shared[2] << 3;
    }
    return value >> 2;
}

const char *name_of(uint8_t index)
{
    static const char *const names[] = {"world", "", "hello, world", "\"ld\"\n\377", "ld", "a\0b"};
    return index < 6 ? names[index] : "or";
}
