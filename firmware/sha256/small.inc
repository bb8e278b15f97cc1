; block: absorbs the pending 64 bytes of the context at Y (FIPS 180-4, 6.2.2).
;
; The rounds work on the context itself, and the old state waits on the stack.
; The schedule is a ring: W[t] replaces W[t-16] in the message block.
;
;   CONTEXT_STATE              CONTEXT_PENDING
;   | a  b  c  d  e  f  g  h   | W0  W1  W2 ... W15 |   rounds 0 to 15
;   | a  b  c  d  e  f  g  h   | W16 W1  W2 ... W15 |   round 16
;
; A pointer that walks over the variables would need spare RAM to walk in. Here
; they move, as the standard says, while Ch and Maj have them in registers.

ROUNDS       = 64
LENGTH_BYTES = 8
STATE_BYTES  = 32
BLOCK_BYTES  = 64

#include "../common/words32.inc"
#include "../common/small-padded-hash.inc"

    define_bank COPY, 14        ; the only registers that need saving
    define_bank SUM, 18
    define_bank WORD, 22
OFFSET = 26                     ; 4t, which wraps to 0 behind the last round
SPARE  = 27

at_a = CONTEXT_STATE
at_d = at_a + 4*3
at_e = at_a + 4*4
at_h = at_a + 4*7

    region state, context, CONTEXT_STATE, STATE_BYTES, 4

#include "small-functions.inc"

; COPY = W[t-AGE], and Z+CONTEXT_PENDING is its place.
.macro recall_w age
    ldi r30, lo8(-(4*\age))
    rcall load_from_ring
    set_turn COPY, 0
    holds COPY, w_\age
.endm

block:
    phase load
    input_block Y, CONTEXT_PENDING, BLOCK_BYTES
    save 14, 17
    movw r30, r28
    adiw r30, CONTEXT_PENDING
    ldi OFFSET, STATE_BYTES
1:  ld r0, -Z
    push r0
    dec OFFSET
    brne 1b

; W[t] = σ1(W[t-2]) + σ0(W[t-15]) + W[t-7] + W[t-16]
; In the first 16 rounds the last term alone is the message word.
next_round:
    round
    state_words context, at_a, 4, a, b, c, d, e, f, g, h
    phase schedule
    holds SUM, w
    clr SUM_0
    clr SUM_1
    movw SUM_2, SUM_0
    cpi OFFSET, BLOCK_BYTES
    brlo 2f
    recall_w 2
    phase sigma1
    word_is_sigma1
    add_word SUM, WORD
    phase schedule
    recall_w 15
    phase sigma0
    word_is_sigma0
    add_word SUM, WORD
    phase schedule
    recall_w 7
    add_word SUM, COPY
2:  recall_w 16
    add_word SUM, COPY
    result SUM, w
  .irp i, LOW_TO_HIGH
    std Z+CONTEXT_PENDING+3-\i, SUM_\i
  .endr

; t1 = W[t] + K[t] + h + Ch(e, f, g) + Σ1(e)
    phase t1
    holds SUM, t1
    point_into_table k, OFFSET
    load_next_constant WORD, k
    add_word SUM, WORD
    add_at SUM, Y+at_h
    phase ch
    load WORD, Y+at_e, e
    add_ch_and_move at_e
    phase big_sigma1
    word_is_big_sigma1
    add_word SUM, WORD
    result SUM, t1

; The next e = d + t1
    phase store
    load WORD, Y+at_d, e
    add_word WORD, SUM
    value new_e, WORD, 4, WORD_turn
    store Y+at_e, WORD

; The next a = t1 + Maj(a, b, c) + Σ0(a)
    phase maj
    load WORD, Y+at_a, a
    add_maj_and_move at_a
    phase big_sigma0
    word_is_big_sigma0
    phase store
    add_word SUM, WORD
    holds SUM, a
    value new_a, SUM, 4, SUM_turn
    store Y+at_a, SUM
    subi OFFSET, -4
    breq rounds_done
    rjmp next_round

; a..h += the old state. The DEC of the inner loop leaves the carry alone.
rounds_done:
    end_rounds
    phase add_state
    movw r30, r28
    adiw r30, CONTEXT_STATE
    ldi r18, 8
1:  ldi r19, 4
    clc
2:  pop r0
    ld r20, Z
    adc r20, r0
    st Z+, r20
    dec r19
    brne 2b
    dec r18
    brne 1b
    restore 14, 17
    ret

; COPY = the big-endian word that lies r30 bytes behind W[t] in the ring.
load_from_ring:
    add r30, OFFSET
    andi r30, BLOCK_BYTES-1
    clr r31
    add r30, r28
    adc r31, r29
  .irp i, LOW_TO_HIGH
    ldd COPY+\i, Z+CONTEXT_PENDING+3-\i
  .endr
    mov r0, COPY                ; for turn_copy
    ret

#include "constants.inc"
#include "initial-state.inc"
