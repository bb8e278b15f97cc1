; Stands in for the routines of libgcc that the compiled programs name. It is linked, never run.
#include <avr/io.h>

#define FUNCTION(name) .global name $ .type name, @function $ name:

        .section .init0, "ax", @progbits
        ldi     r16, lo8(RAMEND)
        out     _SFR_IO_ADDR(SPL), r16
        sbi     _SFR_IO_ADDR(PORTB), PB1
        ldi     r16, _BV(PB0) | _BV(PB2)
        sts     _SFR_MEM_ADDR(DDRB), r16

        .section .text.runtime, "ax", @progbits
FUNCTION(__tablejump2__)
        ijmp
