; block: absorbs 128 bytes, by the method of Cheng, Dinu and Großschädl.
;
;   void block(uint64_t state[8], const uint8_t data[128]);
;
; The standard moves every variable on by one place in each round. Here they
; never move. S has room for two sets, and Y slides down one word a round, so
; Y+0 .. Y+63 always reach a .. h:
;
;   S+0                      S+64                     S+128
;   | .  .  .  .  .  .  .  . | a  b  c  d  e  f  g  h |   round 0
;   | .  .  .  .  .  .  .  a | b  c  d  e  f  g  h  . |   round 1
;   | .  .  .  .  .  .  a  b | c  d  e  f  g  h  .  . |   round 2
;   | a  b  c  d  e  f  g  h | .  .  .  .  .  .  .  . |   after round 7
;
; Then the lower set is copied up, and the walk starts again.

S_BYTES = 128
#include "round-macros.inc"

; Copies the variable at Y to the upper set, and leaves Y at the next one.
.macro copy_up variable
  .rept 8
    ld r0, Y+
    std Y+63, r0
  .endr
.endm

block:
#include "block-start.inc"

next_round:
#include "round.inc"

; d becomes the next e where it lies. The next a goes below the window, and
; takes Y with it: the old a is now b, and h has dropped out.
    store_variable d, WORD
    store_below Y, SUM
    cpi r28, lo8(S)
    breq synchronise
    rjmp next_round

; Every eighth round, Y has reached the bottom of S.
synchronise:
    phase sync
    mark_variables
    copy_up a
    copy_up b
    copy_up c
    copy_up d
    copy_up e
    copy_up f
    copy_up g
    copy_up h                   ; Y is at S+64 again
    mark_variables
    compare16 30, k_end
    breq rounds_done
    rjmp next_round

rounds_done:
#include "block-end.inc"
