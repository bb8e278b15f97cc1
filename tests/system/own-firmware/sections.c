/* Something in every address space. It ends with r16 to r18 as 3, 42 and 7. */
#include <avr/eeprom.h>
#include <avr/io.h>
#include <avr/pgmspace.h>

FUSES = {0xe1, 0x99, 0xfd};
LOCKBITS = 0xfc;
uint8_t EEMEM stored[] = {1, 2, 3};
volatile uint8_t initialised = 3;
const uint8_t in_flash PROGMEM = 7;

__attribute__((section(".high"), noinline)) uint8_t placed(uint8_t factor)
{
    return factor * 14;
}

uint8_t unused(uint8_t value)
{
    for (uint8_t turn = 0; turn < value; turn++)
        initialised += turn;
    return initialised;
}

int main(void)
{
    uint8_t product = placed(initialised), read = pgm_read_byte(&in_flash);
    register uint8_t first __asm__("r16") = initialised;
    register uint8_t second __asm__("r17") = product;
    register uint8_t third __asm__("r18") = read;
    __asm__ volatile("break" ::"r"(first), "r"(second), "r"(third));
}
