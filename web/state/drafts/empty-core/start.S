; Start-up for a core of your own: what a C program does before main.
; Remove this file if your sources bring their own.

#include <avr/io.h>

#ifdef __AVR_HAVE_JMP_CALL__
#define JUMP jmp
#else
#define JUMP rjmp
#endif

.macro point low, address
    ldi     \low, lo8(\address)
    ldi     \low + 1, hi8(\address)
.endm

; Skips to the next label 2 once X has reached the address.
.macro until address
1:  point   24, \address
    cp      XL, r24
    cpc     XH, r25
    breq    2f
.endm

.section .vectors, "ax", @progbits
    JUMP    reset

.section .init0, "ax", @progbits
reset:
    clr     r1
    point   24, RAMEND
    out     _SFR_IO_ADDR(SPH), r25
    out     _SFR_IO_ADDR(SPL), r24

; The variables get their first values from flash.
    point   26, __data_start
    point   30, __data_load_start
#ifdef __AVR_HAVE_ELPMX__
    ldi     r24, hh8(__data_load_start)
    out     _SFR_IO_ADDR(RAMPZ), r24
#endif
    until   __data_end
#ifdef __AVR_HAVE_ELPMX__
    elpm    r0, Z+
#else
    lpm     r0, Z+
#endif
    st      X+, r0
    rjmp    1b
2:

; Those without one start at zero.
    until   __bss_end
    st      X+, r1
    rjmp    1b
2:

.section .init9, "ax", @progbits
    JUMP    main

; The lab calls the core's functions from here. A main of your own replaces this one.
.weak main
main:
    rjmp    main
