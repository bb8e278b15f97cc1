; What the looped cores (walk, rotate, unrolled) build a round from.
;
; WORD r2-r9   SUM r10-r17   TERM r18-r25   X schedule   Y variables   Z K[t]

WORD = 2
SUM  = 10
TERM = 18

; SUM += the round constant at Z, in flash. Z moves on.
.macro add_next_constant sum
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    read_table r0
    value_byte k, \i, 0
    add_byte \i, \sum\()_\i, r0
  .endr
.endm

; OUT = Ch(e, f, g) = g ^ (e & (f ^ g)), with e in a bank:
; each bit of e chooses between f and g.
.macro ch out, e
    set_turn \out, 0
    holds \out, ch
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd \out\()_\i, Y+at_f+\i
    ldd r0, Y+at_g+\i
    eor \out\()_\i, r0
    and \out\()_\i, \e\()_\i
    eor \out\()_\i, r0
  .endr
    result \out, ch
.endm

; OUT = Maj(a, b, c) = b ^ ((a ^ b) & (c ^ b)):
; b wins the vote unless both others differ from it. Borrows r1.
.macro maj out
    set_turn \out, 0
    holds \out, maj
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd \out\()_\i, Y+at_a+\i
    ldd r0, Y+at_b+\i
    ldd r1, Y+at_c+\i
    eor \out\()_\i, r0
    eor r1, r0
    and \out\()_\i, r1
    eor \out\()_\i, r0
  .endr
    clr r1
    result \out, maj
.endm

; Compares the pair at LOW with an address. Changes r18.
.macro compare16 low, address
    ldi r18, hi8(\address)
    cpi \low, lo8(\address)
    cpc \low+1, r18
.endm

; The round constants are a table in flash.
.macro constant high, low
    .long \low, \high
.endm

    region k, flash, k, 8*ROUNDS, 8
k:
#include "constants.inc"
k_end:

    .section .bss
S:  .skip S_BYTES               ; the working variables
w:  .skip 8*ROUNDS              ; the message schedule
    .text
    region S, fixed, S, S_BYTES, 8
    region w, fixed, w, 8*ROUNDS, 8
