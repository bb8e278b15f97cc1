; block: absorbs 64 bytes (FIPS 180-4, 6.1.2).
;
;   void block(uint32_t state[5], const uint8_t data[64]);
;
; The whole schedule is made first, with W[0] at the top. The five variables
; then stay in registers for all 80 rounds, and so does ROTL 30 of b.
;
; a..e r2-r21   NEXT_C r22-r25   TERM r28-r31   X W[t]

ROUNDS      = 80
STATE_BYTES = 20
#define WORD_ORDER big

#include "../common/padded-hash.inc"

    .section .bss
w:  .skip 4*ROUNDS
w_top:
    .text
    region w_reversed, fixed, w, 4*ROUNDS, 4

    define_bank VAR_A, 2
    define_bank VAR_B, 6
    define_bank VAR_C, 10
    define_bank VAR_D, 14
    define_bank VAR_E, 18
    define_bank NEXT_C, 22
    define_bank TERM, 28

; The schedule borrows three of those banks.
    define_bank SUM, 2
    define_bank FOURTEENTH, 6
    define_bank FIFTEENTH, 10

.macro mark_variables
    state_words fixed, VAR_A, 4, a, b, c, d, e
.endm

.macro start_round function
    round
    mark_variables
    phase \function
.endm

; b = Ch(b, c, d) = d ^ (b & (c ^ d))
.macro ch
    copy TERM, VAR_C, c_xor_d
    xor_word TERM, VAR_D
    and_word VAR_B, TERM
    xor_word VAR_B, VAR_D
    result VAR_B, ch
.endm

; b = Parity(b, c, d) = b ^ c ^ d
.macro parity
    xor_word VAR_B, VAR_C
    xor_word VAR_B, VAR_D
    result VAR_B, parity
.endm

; b = Maj(b, c, d) = c ^ ((b ^ c) & (c ^ d))
.macro maj
    copy TERM, VAR_C, c_xor_d
    xor_word TERM, VAR_D
    xor_word VAR_B, VAR_C
    and_word VAR_B, TERM
    xor_word VAR_B, VAR_C
    result VAR_B, maj
.endm

; e += the function in b, and the constant K.
.macro add_f_and_k k
    phase add
    holds VAR_E, T
    add_word VAR_E, VAR_B
    add_immediate VAR_E, \k
.endm

; Goes back to LABEL until T rounds are done. A branch reaches 64 words; a loop
; that is longer says "far".
.macro repeat_until t, label, far
    cpi r26, lo8(w_top-4*\t)
  .ifb \far
    brne \label
  .else
    breq 1f
    rjmp \label
1:
  .endif
.endm

.macro add_to_state bank
    add_at \bank, Z+0
    store_next Z, \bank
.endm

block:
    phase load
    input_block r22, 0, BLOCK_BYTES
    save 2, 17
    save 28, 29
    save 24, 25                 ; for the end of the block

; W[0..15] = the message
    movw r26, r22
    ldi16 28, w_top
1:  load_next_big_endian SUM, X, w
    store_below Y, SUM
    cpi r28, lo8(w_top-BLOCK_BYTES)
    brne 1b

; W[t] = ROTL 1 (W[t-16] ^ W[t-14]
;              ^ W[t-8] ^ W[t-3])
; Y is at W[t-1]. W[t-14] is kept until
; it is W[t-16].
    phase schedule
    load SUM, Y+4*15, w
    load FIFTEENTH, Y+4*14, w_15
    ldi r18, ROUNDS-16
2:  load FOURTEENTH, Y+4*13, w_14
    xor_word SUM, FOURTEENTH
    xor_at SUM, Y+4*7
    xor_at SUM, Y+4*2
    rotl SUM, 1
    result SUM, w
    store_below Y, SUM
    copy SUM, FIFTEENTH, w
    copy FIFTEENTH, FOURTEENTH, w_15
    dec r18
    brne 2b

; a..e = the state
    phase load
    movw r26, r24
    load_next VAR_A, X, a
    load_next VAR_B, X, b
    load_next VAR_C, X, c
    load_next VAR_D, X, d
    load_next VAR_E, X, e
    copy NEXT_C, VAR_B, next_c
    rotl NEXT_C, 30
    ldi16 26, w_top

; The next a = e + f(b, c, d) + K
;            + W[t] + ROTL 5 (a)
rounds_0_to_19:
    start_round ch
    ch
    add_f_and_k 0x5a827999
#include "round-end.inc"
    repeat_until 20, rounds_0_to_19, far

rounds_20_to_39:
    start_round parity
    parity
    add_f_and_k 0x6ed9eba1
#include "round-end.inc"
    repeat_until 40, rounds_20_to_39

rounds_40_to_59:
    start_round maj
    maj
    add_f_and_k 0x8f1bbcdc
#include "round-end.inc"
    repeat_until 60, rounds_40_to_59, far

rounds_60_to_79:
    start_round parity
    parity
    add_f_and_k 0xca62c1d6
#include "round-end.inc"
    repeat_until 80, rounds_60_to_79

; The state += a..e
    end_rounds
    mark_variables
    phase add_state
    restore 30, 31              ; the state
    add_to_state VAR_A
    add_to_state VAR_B
    add_to_state VAR_C
    add_to_state VAR_D
    add_to_state VAR_E

    restore 28, 29
    restore 2, 17
    ret

; FIPS 180-4, 5.3.1
initial_state:
    .long 0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0
