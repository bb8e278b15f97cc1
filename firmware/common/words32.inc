; 32-bit words: all of word-banks.inc, and what only that size needs.

#define WORD_BYTES 4
#include "word-banks.inc"

; BANK += a constant. The chip can only subtract immediates, in r16-r31.
.macro add_immediate bank, constant
  .irp i, LOW_TO_HIGH
    on_byte \i, subi, sbci, \bank\()_\i, ((-(\constant))>>(8*\i))&0xff
  .endr
.endm

; TO ^= FROM & MASK, which makes a shift of a rotation. FROM stays as it is.
; The core names a register from r16 up as SPARE.
.macro xor_masked to, from, mask
  .irp i, LOW_TO_HIGH
    .set .Lmask_byte, ((\mask) >> (8*\i)) & 0xff
   .if .Lmask_byte == 0xff
    eor \to\()_\i, \from\()_\i
   .elseif .Lmask_byte != 0
    mov SPARE, \from\()_\i
    andi SPARE, .Lmask_byte
    eor \to\()_\i, SPARE
   .endif
  .endr
.endm

; TO = FROM rotated left by k bits, where the register FACTOR holds 2^k.
;
; A product is a byte shifted over two bytes. This takes 14 cycles for any k,
; against 5 a bit through the carry. It leaves r1 changed.
.macro rotate_by_product to, from, factor
    note turn_left, \from, \from\()_turn
    set_turn \to, 0
    mul \from\()_0, \factor
    movw \to, r0
    mul \from\()_2, \factor
    movw \to+2, r0
    mul \from\()_1, \factor
    or \to+1, r0
    or \to+2, r1
    mul \from\()_3, \factor
    or \to+3, r0
    or \to, r1
    note turned, \to
.endm

; TO = FROM rotated left by any BITS, in that way. Negative BITS go right.
.macro rotl_into to, from, bits
    note turn_left, \from, \from\()_turn, \bits
    ldi SPARE, 1 << ((\bits) & 7)
    rotate_by_product \to, \from, SPARE
    rotl \to, (\bits)&24
    note turned, \to, \to\()_turn
.endm
