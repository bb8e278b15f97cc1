; Blue Midnight Wish on 32-bit words, by Gligoroski et al., before its tweak.
;
; SUM r2-r5   TERM r6-r9   WORD r14-r17   r10-r13 and r18-r21 as each step says

STATE_BYTES = 64
#define WORD_FLOW
#define WORD_ORDER little
#define DIGEST_AT_END

#include "../common/padded-hash.inc"

    define_bank SUM, 2
    define_bank TERM, 6
    define_bank WORD, 14
SPARE = 25
ALL   = 0xffffffff

.macro subtract_at bank, address
    on_word_at sub, sbc, \bank, \address
.endm

.macro subtract_next bank, pointer
    on_next_word sub, sbc, \bank, \pointer
.endm

.macro clear bank
    clr \bank
    clr \bank+1
    movw \bank+2, \bank
.endm

    .section .bss
Q:  .skip 4*32
    .text
    region Q, fixed, Q, 4*32, 4

#include "s-functions.inc"

; block: absorbs 64 bytes, which it reads where they lie.
;
;   void block(uint32_t H[16], const uint8_t M[64]);

block:
    phase load
    input_block r22, 0, BLOCK_BYTES
    save 2, 17
    save 28, 29
#include "f0.inc"
#include "f1.inc"
#include "f2.inc"
    restore 28, 29
    restore 2, 17
    ret

; ---- The shared part of f0 --------------------------------------------------

store_q:
    result SUM, Q
    store_next X, SUM
    store_next Z, SUM
    clear SUM
    ret

; ---- The shared parts of f2 -------------------------------------------------

start_low_word:
    load_next SUM, X, new_H
    load_next WORD, Y, Q
    ret

finish_low_word:
    copy TERM, LOW_XOR, term
    xor_at TERM, Y+4*7          ; Q[24+i]
    xor_at TERM, Z+0            ; Q[i]
    add_word SUM, TERM
    store_next Z, SUM
    ret

finish_high_word:
    xor_at SUM, Z+4*12          ; Q[i]
    rotate_by_product TERM, WORD, SPARE
    add_word SUM, TERM
    load_next TERM, X, term     ; M[i]
    xor_at TERM, Y+4*9          ; Q[16+i]
    xor_word TERM, HIGH_XOR
    add_word SUM, TERM
    store Z+4*12, SUM
    adiw r28, 4
    adiw r30, 4
    ret

; SUM ^= four of the five bytes of WORD * SPARE, from byte LOWEST up.
.macro xor_product lowest
  .irp i, LOW_TO_HIGH
    mul WORD+\i, SPARE
   .if \i >= \lowest
    eor SUM+\i-\lowest, r0
   .endif
   .if \i+1 < \lowest+4
    eor SUM+\i+1-\lowest, r1
   .endif
  .endr
.endm

; A factor of 2^k shifts left by k,
xor_product_low:
    xor_product 0
    ret

; or right by 8 - k.
xor_product_high:
    xor_product 1
    ret

initial_state:
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    .long 0x40414243 + \i*0x04040404
  .endr
