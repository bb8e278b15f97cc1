; block: absorbs 128 bytes, with the round unrolled eight times.
;
;   void block(uint64_t state[8], const uint8_t data[128]);
;
; This is the usual way to keep the variables still. Y stays at S, and each
; copy of the round is assembled with other displacements. After eight rounds
; the names are back in place. It needs no second set, but eight times the code.

S_BYTES = 64
#include "round-macros.inc"

block:
#include "block-start.inc"

; In each round, d becomes the next e and h the next a where they lie.
eight_rounds:
#include "round.inc"
    store_variable d, WORD
    store_variable h, SUM
    variable_order b, c, d, e, f, g, h, a

#include "round.inc"
    store_variable d, WORD
    store_variable h, SUM
    variable_order c, d, e, f, g, h, a, b

#include "round.inc"
    store_variable d, WORD
    store_variable h, SUM
    variable_order d, e, f, g, h, a, b, c

#include "round.inc"
    store_variable d, WORD
    store_variable h, SUM
    variable_order e, f, g, h, a, b, c, d

#include "round.inc"
    store_variable d, WORD
    store_variable h, SUM
    variable_order f, g, h, a, b, c, d, e

#include "round.inc"
    store_variable d, WORD
    store_variable h, SUM
    variable_order g, h, a, b, c, d, e, f

#include "round.inc"
    store_variable d, WORD
    store_variable h, SUM
    variable_order h, a, b, c, d, e, f, g

#include "round.inc"
    store_variable d, WORD
    store_variable h, SUM
    variable_order a, b, c, d, e, f, g, h

    compare16 30, k_end
    breq rounds_done
    jmp eight_rounds

rounds_done:
#include "block-end.inc"
