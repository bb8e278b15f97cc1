; BLAKE on 32-bit words, by Aumasson, Henzen, Meier and Phan.
; Define ROUNDS before including.

STATE_BYTES = 32
SIGMA_ROWS  = 10
#define WORD_FLOW
#define WORD_ORDER big
#define OWN_PADDING

; BLAKE sets the bit before the length. And its counter, which block reads from
; the context's length, is zero for a block with no message byte in it.
.macro finish_padding
    point_to_field 30, CONTEXT_LENGTH
    ldd r18, Z+LENGTH_COUNTER_BYTES+55
    ori r18, 1
    std Z+LENGTH_COUNTER_BYTES+55, r18
    ld r18, Z
    dec r18
    andi r18, BLOCK_BYTES-1
    cpi r18, 55                 ; 1 to 55 bytes were pending?
    brlo 1f
    clear_length Z
1:
.endm

#include "../common/padded-hash.inc"

    .section .bss
    .balign 128                 ; one page, so an address is one byte
m_and_c:
    .skip 128                   ; m[0], c[0], m[1], c[1], ...
v:  .skip 64
    .text
    region m_and_c, fixed, m_and_c, 128, 4
    region v, fixed, v, 64, 4

#include "g.inc"

; XORs VAR_A into the word at Y, which moves on.
xor_counter:
    load VAR_C, Y+0, v
    xor_word VAR_C, VAR_A
    store_next Y, VAR_C
    ret

; block: absorbs 64 bytes. The context's length is the counter t, in bytes.
;
;   void block(context *ctx, const uint8_t data[64]);

block:
    phase load
    input_block r22, 0, BLOCK_BYTES
    save 2, 17
    save 28, 29
    save 24, 25                 ; for the end of the block

; m and c, word by word in turn
    movw r26, r22
    ldi16 28, m_and_c
    point_to_table constants
1:  load_next_big_endian VAR_A, X, m
    store_next Y, VAR_A
    load_next_constant VAR_B, c
    store_next Y, VAR_B
    cpi r28, lo8(v)
    brne 1b

; v[0..7] = h, and v[8..15] = c[0..7]
    movw r26, r24
    point_to_table constants
2:  load_next VAR_A, X, h
    store_next Y, VAR_A
    load_next_constant VAR_B, c
    store Y+4*7, VAR_B
    cpi r28, lo8(v+STATE_BYTES)
    brne 2b

; t = 8 * length goes into v[12..15]
    load_next VAR_A, X, t0
    load_next VAR_B, X, t1
    ldi r18, 3
3:  add_word VAR_A, VAR_A
    on_banks adc, adc, VAR_B, VAR_B
    dec r18
    brne 3b
    adiw r28, 4*4               ; to v[12]
    rcall xor_counter
    rcall xor_counter
    copy VAR_A, VAR_B, t1
    rcall xor_counter
    rcall xor_counter
    ldi16 28, v

.if ROUNDS > SIGMA_ROWS
    clt                         ; T: σ has started again
.endif
from_first_row:
    point_to_table sigma
next_round:
    round
    state_array v, fixed, v, 4, 16
    phase columns
    mix 0, 4,  8, 12
    mix 1, 5,  9, 13
    mix 2, 6, 10, 14
    mix 3, 7, 11, 15
    phase diagonals
    mix 0, 5, 10, 15
    mix 1, 6, 11, 12
    mix 2, 7,  8, 13
    mix 3, 4,  9, 14

.if ROUNDS > SIGMA_ROWS
    cpi r30, lo8(sigma+16*SIGMA_ROWS)
    brne 4f
    set
    rjmp from_first_row
4:  brtc 5f
    cpi r30, lo8(sigma+16*(ROUNDS-SIGMA_ROWS))
.else
    cpi r30, lo8(sigma+16*ROUNDS)
.endif
    breq rounds_done
5:  rjmp next_round

; h[i] ^= v[i] ^ v[i+8]
rounds_done:
    end_rounds
    phase fold
    restore 30, 31              ; the state
6:  load_next VAR_A, Y, h
    xor_at VAR_A, Y+4*7
    xor_at VAR_A, Z+0
    store_next Z, VAR_A
    cpi r28, lo8(v+STATE_BYTES)
    brne 6b

    restore 28, 29
    restore 2, 17
    ret

#define SIGMA_BASE m_and_c
#define SIGMA_STEP 8
#include "tables.inc"
