; block: absorbs 64 bytes (FIPS 180-4, 6.2.2).
;
;   void block(uint32_t state[8], const uint8_t data[64]);
;
; The whole schedule is made first, from the top down. Then Y walks down through
; it, and no variable ever moves: the new a takes the slot of W[t], which the
; round has just used up.
;
;   w                     S
;   | W63 ... W2  W1  W0  | a  b  c  d  e  f  g  h |   round 0
;   | W63 ... W2  W1  a   | b  c  d  e  f  g  h  . |   round 1
;   | W63 ... W2  a   b   | c  d  e  f  g  h  .  . |   round 2

ROUNDS      = 64
STATE_BYTES = 32
#define WORD_ORDER big

#include "../common/padded-hash.inc"
#include "functions.inc"

SPARE = 26

    .section .bss
w:  .skip 4*ROUNDS
S:  .skip STATE_BYTES
    .text
    region w_reversed, fixed, w, 4*ROUNDS, 4
    region S, fixed, S, STATE_BYTES, 4

; ---- The schedule -----------------------------------------------------------
;
; Y is at W[t-1]. Of the four words that W[t] needs, two are still in registers.

    define_bank SUM, 2
    define_bank TERM, 6
    define_bank WORD, 10
    define_bank NEWEST, 14
    define_bank SECOND, 18
    define_bank OLDEST, 22

block:
    phase load
    input_block r22, 0, BLOCK_BYTES
    save 2, 17
    save 28, 29
    save 24, 25                 ; for the end of the block

; a..h = the state
    movw r26, r24
    ldi16 28, S
1:  load_next SUM, X, state
    store_next Y, SUM
    cpi r28, lo8(S+STATE_BYTES)
    brne 1b

; W[0..15] = the message
    movw r26, r22
    sbiw r28, STATE_BYTES
2:  load_next_big_endian NEWEST, X, w
    store_below Y, NEWEST
    cpi r28, lo8(S-BLOCK_BYTES)
    brne 2b

; W[t] = W[t-16] + σ1(W[t-2])
;      + W[t-7] + σ0(W[t-15])
    phase schedule
    load SECOND, Y+4*1, w_2
    load SUM, Y+4*15, w_16
next_word:
    phase sigma1
    sigma1 TERM, SECOND
    phase schedule
    holds SUM, w
    add_word SUM, TERM
    add_at SUM, Y+4*6
    load OLDEST, Y+4*14, w_15
    phase sigma0
    copy WORD, OLDEST, copy
    sigma0 TERM, WORD
    phase schedule
    add_word SUM, TERM
    result SUM, w
    store_below Y, SUM
    copy SECOND, NEWEST, w_2
    copy NEWEST, SUM, w_1
    copy SUM, OLDEST, w_16
    cpi r28, lo8(w)
    breq start_rounds
    rjmp next_word

; ---- The rounds -------------------------------------------------------------
;
; a, b, e and b ^ c stay in registers.   Y a..h   Z K[t]

    define_bank VAR_A, 10
    define_bank VAR_B, 14
    define_bank VAR_E, 18
    define_bank B_XOR_C, 22

.macro mark_variables
    state_words Y, 0, 4, a, b, c, d, e, f, g, h
.endm

; Where the variables are once Y has stepped down to W[t].
at_d = 4*4
at_f = 4*6
at_g = 4*7
at_h = 4*8

start_rounds:
    phase load
    ldi16 28, S
    point_to_table k
    load VAR_A, Y+4*0, a
    load VAR_B, Y+4*1, b
    load B_XOR_C, Y+4*2, b_xor_c
    xor_word B_XOR_C, VAR_B
    load VAR_E, Y+4*4, e

; t1 = W[t] + K[t] + h
;    + Ch(e, f, g) + Σ1(e)
next_round:
    round
    mark_variables
    phase t1
    load_below SUM, Y, t1
    load_next_constant TERM, k
    add_word SUM, TERM
    add_at SUM, Y+at_h
    phase ch
    ch TERM, VAR_E, Y+at_f, Y+at_g
    add_word SUM, TERM
    phase big_sigma1
    big_sigma1_in_place VAR_E, TERM
    add_word SUM, VAR_E
    result SUM, t1

; The next e = d + t1
    phase store
    load VAR_E, Y+at_d, e
    add_word VAR_E, SUM
    value new_e, VAR_E, 4, VAR_E_turn
    store Y+at_d, VAR_E

; Maj(a, b, c) = b ^ ((a ^ b) & (b ^ c)),
; and a ^ b is the next round's b ^ c.
    phase maj
    copy TERM, VAR_A, a_xor_b
    xor_word TERM, VAR_B
    and_word B_XOR_C, TERM
    xor_word B_XOR_C, VAR_B
    result B_XOR_C, maj
    add_word SUM, B_XOR_C
    copy B_XOR_C, TERM, b_xor_c
    copy VAR_B, VAR_A, b

; The next a = t1 + Maj(a, b, c) + Σ0(a)
    phase big_sigma0
    big_sigma0_in_place VAR_A, TERM
    phase store
    holds VAR_A, a
    add_word VAR_A, SUM
    value new_a, VAR_A, 4, VAR_A_turn
    store Y+0, VAR_A
    cpi r30, lo8(k_end)
    breq rounds_done
    rjmp next_round

; The state += a..h
rounds_done:
    end_rounds
    state_words fixed, w, 4, a, b, c, d, e, f, g, h
    phase add_state
    restore 30, 31              ; the state
1:  load_next SUM, Y, state
    add_at SUM, Z+0
    store_next Z, SUM
    cpi r28, lo8(w+STATE_BYTES)
    brne 1b

    restore 28, 29
    restore 2, 17
    ret

#include "constants.inc"
#include "initial-state.inc"
