; block: absorbs 128 bytes, moving the variables as the standard does.
;
;   void block(uint64_t state[8], const uint8_t data[128]);
;
; This is the walk core without the walk. Y stays at S, so each round copies
; six words that have not changed:
;
;   | a  b  c  d  e  f  g  h |
;       \  \  \     \  \  \
;   | *  b  c  d  *  f  g  h |      * the two new words

S_BYTES = 64
#include "round-macros.inc"

.macro move to, from
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd r0, Y+at_\from+\i
    std Y+at_\to+\i, r0
  .endr
.endm

block:
#include "block-start.inc"

next_round:
#include "round.inc"

    phase move
    move h, g
    move g, f
    move f, e
    move d, c
    move c, b
    move b, a
    phase store
    store_variable e, WORD
    store_variable a, SUM

; The low byte of Z mostly settles whether constants are left.
    cpi r30, lo8(k_end)
    breq 2f
1:  rjmp next_round
2:  cpi r31, hi8(k_end)
    brne 1b

#include "block-end.inc"
