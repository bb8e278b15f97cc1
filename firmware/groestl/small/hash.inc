; Grøstl around its permutations P and Q, in three matrices: h, the pending
; block, and one on the stack. Each is 8 by 8 bytes, stored a column at a time.

STATE_BYTES = 64
BLOCK_BYTES = 64

; The padding counts blocks in 64 bits, so the message's bits need 73.
LENGTH_BYTES       = 10
LENGTH_FIELD_BYTES = 8

; A loop leaves this register at 0. Steps of 256/n bring it back to 0 in n
; turns, so the next loop needs no LDI.
COUNT = 25

#include "../../common/aes-in-flash.inc"

; A doubling is three cycles from this page, and four without it. With 128 in a
; round, that is worth its flash.
    start_page
    region doubles, flash, doubles, 256
doubles:
    .set .Lbyte, 0
  .rept 256
    .byte ((2*.Lbyte) & 0xff) ^ (0x1b * (.Lbyte >> 7))
    .set .Lbyte, .Lbyte + 1
  .endr
    .text

#include "../../common/small-buffer.inc"

    region state, context, CONTEXT_STATE, STATE_BYTES

; The ATtiny's vectors are shorter, so its gap has room for final as well.
#ifndef __AVR_HAVE_JMP_CALL__
    fill_gap_before_pages
#endif

; final: pads the message, and writes the second half of P(h) + h.
;
;   void CORE_final(context *ctx, uint8_t digest[DIGEST_BYTES]);

function final
    phase pad
    enter_buffer
    movw r20, r22               ; the digest
    rcall count_used
    ldi USED, BLOCK_BYTES+LENGTH_FIELD_BYTES
    rcall count_used            ; now length / 512 is the number of blocks
    ldd USED, Y+CONTEXT_USED
    rcall find_room
    ldi BYTE, 0x80
1:  rcall put_byte
    phase pad
    clr BYTE
    cpi USED, BLOCK_BYTES-LENGTH_FIELD_BYTES
    brne 1b

    movw r26, r28
    adiw r26, LENGTH_BYTES-1
2:  ld r0, X
    ld BYTE, -X
    lsr r0
    ror BYTE
    rcall put_byte
    cpse USED, r1               ; until the block is compressed
    rjmp 2b

; P(h) + h is a compression of zeros, without its Q.
    phase output
3:  st Z+, r1
    subi USED, 256/BLOCK_BYTES
    brne 3b
    save 20, 21
    rcall add_permutations      ; P has left the T flag clear
    phase output
    restore 26, 27              ; the digest
    adiw r28, CONTEXT_PENDING-DIGEST_BYTES
4:  ld r0, Y+
    st X+, r0
    subi COUNT, 256/DIGEST_BYTES
    brne 4b
    rjmp leave

    fill_gap_before_pages

; init: starts a message. h is zero but for the digest's length in bits.
;
;   void CORE_init(context *ctx);

function init
    phase init
    movw r26, r24
    ldi r18, CONTEXT_PENDING-2
1:  st X+, r1
    dec r18
    brne 1b
    ldi r18, hi8(8*DIGEST_BYTES)
    st X+, r18
    st X, r1
    ret

; block: h = P(h + m) + Q(m) + h, where + is XOR.
;
; h + m goes on the stack, and Q overwrites m. Q is rounds 0 to 9, and P is
; rounds 10 to 19. It leaves COUNT = 0.

block:
    phase load
    input_block Y, CONTEXT_PENDING, BLOCK_BYTES
    state_array h, Y, CONTEXT_STATE, 8, 8, big
    set
add_permutations:               ; Q only if the T flag is set
    addi16 28, CONTEXT_PENDING
    movw r30, r28
    ldi COUNT, STATE_BYTES
1:  ldd r0, Z+STATE_BYTES-1     ; m
    ld r18, -Z                  ; h
    eor r0, r18
    push r0
    dec COUNT
    brne 1b
    brtc 2f
    rcall permute               ; Q

2:  phase load
    movw r26, r28               ; Q(m)
    in r28, SPL
    in r29, SPH
    adiw r28, 1
    save 26, 27
    clt
    rcall permute               ; P

    end_rounds
    phase add_P
    restore 28, 29
    movw r30, r28
    addi16 28, -STATE_BYTES
3:  pop r0                      ; P(h + m)
    ld r18, Z+                  ; Q(m)
    eor r0, r18
    ld r18, Y                   ; h
    eor r0, r18
    st Y+, r0
    subi COUNT, 256/STATE_BYTES
    brne 3b
    addi16 28, -CONTEXT_PENDING
    ret

    .text
