; block: absorbs 64 bytes, with few loads and stores (FIPS 180-4, 6.2.2).
;
;   void block(uint32_t state[8], const uint8_t data[64]);
;
; The whole schedule is made first. The rounds then give up every pointer, which
; leaves room for seven words in registers: e, f, g and h never touch SRAM.
;
;   r0-r1     r2-r17       r18-r25     r26-r29   r30-r31      ring, in SRAM
;   products  e  f  g  h   a  b ^ c    TERM      factors      a  b  c  d
;
; No variable moves. The new e grows where h was, the new a where b ^ c was, and
; its copy in the ring replaces d. After four rounds the names are back in
; place, so there are four copies of the round.

ROUNDS      = 64
STATE_BYTES = 32
#define WORD_ORDER big

#include "../../common/padded-hash.inc"
#include "../functions.inc"
#include "round-macros.inc"

    .section .bss
w:  .skip 4*ROUNDS
ring:
    .skip 4*4
    .text
    region w, fixed, w, 4*ROUNDS, 4
    region ring, fixed, ring, 4*4, 4

block:
    phase load
    input_block r22, 0, BLOCK_BYTES
    save 2, 17
    save 28, 29
    save 24, 25                 ; for the end of the block
    movw r14, r24               ; and for the start of the rounds

#include "schedule.inc"

; a..h = the state
    phase load
    movw r30, r14
    define_bank TERM, 26
    name_variables 0
    load_next VAR_A, Z, a
    store_fixed ring+at_a, VAR_A
    load_next TERM, Z, b
    store_fixed ring+at_b, TERM
    load_next B_XOR_C, Z, c
    store_fixed ring+at_c, B_XOR_C
    xor_word B_XOR_C, TERM
    holds B_XOR_C, b_xor_c
    load_next TERM, Z, d
    store_fixed ring+at_d, TERM
    load_next VAR_E, Z, e
    load_next VAR_F, Z, f
    load_next VAR_G, Z, g
    load_next VAR_H, Z, h
    role factors, TIMES_8, 2
    ldi TIMES_8, 8
    ldi TIMES_32, 32

; The 64 rounds: W[t] + K[t] is made in line, and the rest is a call.
#include "../k.inc"

; The state += a..h
    end_rounds
    name_variables 0
    mark_variables
    phase add_state
    restore 30, 31              ; the state
    add_to_state VAR_A
    load_fixed TERM, ring+at_b, b
    add_to_state TERM
    xor_word B_XOR_C, TERM
    holds B_XOR_C, c
    add_to_state B_XOR_C
    load_fixed TERM, ring+at_d, d
    add_to_state TERM
    add_to_state VAR_E
    add_to_state VAR_F
    add_to_state VAR_G
    add_to_state VAR_H
    restore 28, 29
    restore 2, 17
    ret

round_0:
    name_variables 0
#include "round.inc"

round_1:
    name_variables 1
#include "round.inc"

round_2:
    name_variables 2
#include "round.inc"

round_3:
    name_variables 3
#include "round.inc"

#include "../initial-state.inc"
