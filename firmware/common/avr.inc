; The few facts about the chip and avr-gcc's calling convention that cores need.
;
; Arguments arrive in r25:r24, r23:r22 and r21:r20. A function may change r0,
; r18-r27, r30 and r31, must keep r2-r17, r28 and r29, and returns with r1 = 0.

SPL   = 0x3d
SPH   = 0x3e
SREG  = 0x3f
RAMPZ = 0x3b

; Starts the C function CORE_NAME, which this file knows simply as NAME.
.macro function name
    exported CORE, \name
    keep_table_page \name
\name:
.endm

.macro exported core, name
    .global \core\()_\name
    .type \core\()_\name, @function
\core\()_\name:
.endm

; Pushes the registers FIRST to LAST; restore pops them again.
.macro save first, last
    .set .Lregister, \first
  .rept (\last) - (\first) + 1
    push .Lregister
    .set .Lregister, .Lregister + 1
  .endr
.endm

.macro restore first, last
    .set .Lregister, \last
  .rept (\last) - (\first) + 1
    pop .Lregister
    .set .Lregister, .Lregister - 1
  .endr
.endm

; Loads a 16-bit constant into the pair that starts at register LOW.
.macro ldi16 low, constant
    ldi \low, lo8(\constant)
    ldi \low+1, hi8(\constant)
.endm

; Adds a 16-bit constant to a pair. The chip can only subtract immediates.
.macro addi16 low, constant
    subi \low, lo8(-(\constant))
    sbci \low+1, hi8(-(\constant))
.endm

; SP = the pair at LOW. Changes r0. No interrupt may see half a stack pointer,
; and the chip runs one more instruction after SREG lets interrupts in again.
.macro set_stack_pointer low
    in r0, SREG
    cli
    out SPH, \low+1
    out SREG, r0
    out SPL, \low
.endm

#include "flash-tables.inc"
