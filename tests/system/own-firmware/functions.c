/* Functions for `avrhash call`, with the kinds of argument that avr-gcc passes differently. */
#include <avr/pgmspace.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

uint8_t pad[4] = {0x10, 0x20, 0x30, 0x40};
const uint8_t table[4] PROGMEM = {1, 2, 3, 0x77};

void mask(uint8_t *out, const uint8_t *in, uint8_t length)
{
    for (uint8_t i = 0; i < length; i++) out[i] = in[i] ^ pad[i & 3];
}

/* `f` does not fit the registers that are left, so it and all after it go on the stack. */
uint32_t many(uint8_t a, uint32_t b, uint16_t c, uint32_t d, uint32_t e, uint32_t f, uint8_t g,
              uint16_t h, uint8_t *out)
{
    uint32_t all[] = {a, b, c, d, e, f, g, h};
    memcpy(out, all, sizeof all);
    return b + f;
}

uint16_t twice(uint16_t x) { return 2 * x; }
uint16_t apply(uint16_t (*function)(uint16_t), uint16_t x) { return function(x) + 1; }
uint8_t last_of(const uint8_t *flash) { return pgm_read_byte(flash + 3); }

uint8_t same(const uint8_t *one, const uint8_t *other, uint8_t length)
{
    while (length--)
        if (*one++ != *other++) return 0;
    return 1;
}

#ifndef BARE
uint8_t through_heap(const uint8_t *in)
{
    volatile uint8_t *copy = malloc(8);
    for (uint8_t i = 0; i < 8; i++) copy[i] = 0xee;
    return in[0];
}

int main(void) { return 7; }
#endif
