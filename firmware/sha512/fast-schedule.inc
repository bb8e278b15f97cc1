; The fast core's message schedule, in chains.
;
; W[t] needs σ1(W[t-2]), so a chain makes every second word and finds that
; operand still in its registers. W[t] also needs W[t-7] from the other chain,
; so the even and the odd chain overtake each other, seven words at a time.
;
; TERM W[t-2], then W[t]   Y W[t-16]   Z near W[t]

; At this turn σ0 has its top byte in r16, which ANDI can reach.
W_15_TURN = 6
W_TURN    = W_15_TURN + 1

; Makes W[FIRST], W[FIRST+2], ... W[LAST]: seven words or four.
.macro schedule_chain first, last
    ldi16 28, w+8*(\first-2)
    load_next TERM, Y, w_2, W_TURN
    ldi16 28, w+8*(\first-16)
    ldi16 30, w+8*\first
  .if \last - \first == 12
    rcall seven_words
  .else
    rcall four_words
  .endif
.endm

seven_words:
    set_turn TERM, W_TURN
#include "fast-schedule-word.inc"
    store Z+0, TERM
#include "fast-schedule-word.inc"
    store Z+16, TERM
#include "fast-schedule-word.inc"
    store Z+32, TERM
    adiw r30, 48

four_words:
#include "fast-schedule-word.inc"
    store Z+0, TERM
#include "fast-schedule-word.inc"
    store Z+16, TERM
#include "fast-schedule-word.inc"
    store Z+32, TERM
#include "fast-schedule-word.inc"
    store Z+48, TERM
    ret
