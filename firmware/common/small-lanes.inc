; 64-bit words for a small core whose loops are steered by a table.
;
; One word at a time is in LANE, the eight registers that need no saving. The
; context is shorter than 256 bytes, so one byte of a table names any word.

#define WORD_BYTES 8
#include "word-banks.inc"

    define_bank LANE, 18

; X = the address that lies r26 bytes into the context at Y.
.macro point_into_context
    clr r27
    add r26, r28
    adc r27, r29
.endm

; A table's entry for rotate_lane: a rotation left by BITS. The 3 rounds it to
; the nearest whole byte, which leaves 3 bits right to 4 bits left.
.macro lane_rotation bits
    .byte ((\bits) + 3) & 63
.endm

; Rotates LANE by the entry in the register AMOUNT, which is r16 or above and
; is used up. One piece of code serves all distances, in steps of three sizes.
.macro rotate_lane amount
    rjmp .Lcount_pairs\@
.Lpair\@:                       ; left by 16 bits
    movw r0, LANE+6
  .irp i, 6, 4, 2
    movw LANE+\i, LANE+\i-2
  .endr
    movw LANE, r0
.Lcount_pairs\@:
    subi \amount, 16
    brcc .Lpair\@
    clr r1

    sbrs \amount, 3
    rjmp .Lbits\@
    mov r0, LANE+7              ; left by 8 bits
  .irp i, 7, 6, 5, 4, 3, 2, 1
    mov LANE+\i, LANE+\i-1
  .endr
    mov LANE, r0

.Lbits\@:
    andi \amount, 7
    subi \amount, 3
    brcc .Lcount_left\@
    mov r0, LANE
.Lright\@:
    rotate_bits_right LANE, 1, again
    inc \amount
    brne .Lright\@
    rjmp .Lrotated\@
.Lleft\@:
    rotate_bits_left LANE, 1
    dec \amount
.Lcount_left\@:
    brne .Lleft\@
.Lrotated\@:
.endm
