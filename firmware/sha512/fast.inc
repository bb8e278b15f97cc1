; block: absorbs 128 bytes, with as few loads and stores as we know how.
;
;   void block(uint64_t state[8], const uint8_t data[128]);
;
; The whole schedule is made first. Then Y takes one long walk up through it,
; and nothing is ever copied back: the slot that a round needs for its new a is
; the slot of W[t], which it has just used up.
;
;   S+0                      S+64 = w                        S+704
;   | h  g  f  e  d  c  b  a | W0 W1 W2 ...                W79 |   round 0
;   | .  h  g  f  e  d  c  b | a  W1 W2 ...                W79 |   round 1
;   | .  .  h  g  f  e  d  c | b  a  W2 ...                W79 |   round 2
;   | .  .  .  .  .  .  .  . | .  .  ...  h g f e d c b a      |   at the end
;
; So, unlike in the walk core, Y goes up, h is at Y+0 and a at Y+56, and the
; region w holds W[t] only until round t.
;
; WORD r2-r9   TERM r10-r17   SUM r18-r25

WORD = 2
TERM = 10
SUM  = 18

#include "fast-macros.inc"

    .section .bss
S:  .skip STATE_BYTES
w:  .skip 8*ROUNDS
    .text
    region S, fixed, S, STATE_BYTES+8*ROUNDS, 8
    region w, fixed, w, 8*ROUNDS, 8

#include "fast-schedule.inc"

block:
    phase load
    input_block r22, 0, BLOCK_BYTES
    save 2, 17
    save 28, 29
    save 24, 25                 ; for the end of the block
    movw r26, r24               ; X = the state

; W[0..15] = the message, in two halves
    movw r28, r22
    ldi16 30, w
    ldi r18, 2
1:  copy_reversed Y, 0
    copy_reversed Y, 8
    copy_reversed Y, 16
    copy_reversed Y, 24
    copy_reversed Y, 32
    copy_reversed Y, 40
    copy_reversed Y, 48
    copy_reversed Y, 56
    dec r18
    breq 2f
    addi16 30, 64
    rjmp 1b

; W[16..79], even and odd words in turn
2:  phase schedule
    schedule_chain 16, 22
    schedule_chain 17, 29
    schedule_chain 24, 36
    schedule_chain 31, 43
    schedule_chain 38, 50
    schedule_chain 45, 57
    schedule_chain 52, 64
    schedule_chain 59, 71
    schedule_chain 66, 78
    schedule_chain 73, 79

; a..h = the state, and the registers as an odd round would leave them
    phase load
    ldi16 28, S
    variable_order h, g, f, e, d, c, b, a
    start_variable a, WORD
    start_variable b, SUM
    start_variable c, SUM
    start_variable d, SUM
    start_variable e, TERM, E_TURN
    start_variable f, SUM
    start_g_and_ch SUM, TERM
    start_h
    mark_variables

; The 80 rounds: each constant is added as immediates, between two calls.
#include "constants.inc"

; The state += a..h
    end_rounds
    phase add_state
    restore 30, 31              ; the state
    add_to_state WORD           ; a
    add_variable_to_state b
    add_variable_to_state c
    add_variable_to_state d
    add_to_state TERM           ; e
    add_variable_to_state f
    add_variable_to_state g
    add_variable_to_state h
    restore 28, 29
    restore 2, 17
    ret

#include "fast-rounds.inc"
