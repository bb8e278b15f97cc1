; init, update and final: Skein's chaining mode, UBI.
;
; The last block is marked as such and gets no padding but zeros. So a full
; block waits until more data shows that it is not the last, and the buffering
; of block-buffer.inc does not fit. The context:
;
;   0         64         72      73     74                CONTEXT_BYTES
;   | state   | position | flags | used | pending         |
;
; "position" is the tweak's low word: the bytes compressed so far. "flags" is
; its top byte, and "used" counts the pending bytes, up to a whole block.
; Y points to "position" throughout.

POSITION_BYTES = 8
at_flags       = POSITION_BYTES
at_used        = at_flags + 1
at_pending     = at_used + 1
CONTEXT_BYTES  = STATE_BYTES + at_pending + BLOCK_BYTES

TYPE_MESSAGE = 48
TYPE_OUTPUT  = 63
FIRST_BLOCK  = 0x40
LAST_BLOCK   = 0x80

    region position, context, STATE_BYTES, POSITION_BYTES, 8
    region flags, context, STATE_BYTES+at_flags, 1
    region used, context, STATE_BYTES+at_used, 1
    region pending, context, STATE_BYTES+at_pending, BLOCK_BYTES

.macro enter_context
    movw r28, r24
    addi16 28, STATE_BYTES
.endm

; Points X behind the r20 pending bytes.
.macro point_behind_used
    movw r26, r28
    adiw r26, at_pending
    add r26, r20
    adc r27, r1
.endm

; init: starts a message.
;
;   void CORE_init(context *ctx);

function init
    phase init
    copy_initial_state
    ldi r19, TYPE_MESSAGE+FIRST_BLOCK

; Starts a run of blocks with the flags r19. X points to "position".
start_run:
    ldi r18, POSITION_BYTES
1:  st X+, r1
    dec r18
    brne 1b
    st X+, r19
    st X, r1
    ret

; Fills the pending block with zeros, and compresses it as the last of its run.
compress_last:
    ldd r18, Y+at_flags
    ori r18, LAST_BLOCK
    std Y+at_flags, r18
    point_behind_used
    mov r18, r20
    rjmp 2f
1:  st X+, r1
    inc r18
2:  cpi r18, BLOCK_BYTES
    brne 1b

compress_pending:
    movw r22, r28
    addi16 22, at_pending

; Compresses the block at r23:r22, which holds r20 bytes of data.
compress:
    movw r30, r28
    ldi r18, POSITION_BYTES
    clc
1:  ld r0, Z
    adc r0, r20
    st Z+, r0
    ldi r20, 0                  ; neither this nor DEC changes the carry
    dec r18
    brne 1b
    movw r24, r28
    addi16 24, -STATE_BYTES
    call block
    ldi r18, TYPE_MESSAGE
    std Y+at_flags, r18
    std Y+at_used, r1
    ret

; update: takes in the next part of a message.
;
;   void CORE_update(context *ctx, const uint8_t *data, size_t length);
;
; r15:r14 data   r17:r16 bytes left   r20 used

function update
    phase buffer
    save 14, 17
    save 28, 29
    enter_context
    movw r14, r22
    movw r16, r20

.Lupdate_more:
    cp r16, r1
    cpc r17, r1
    breq .Lupdate_done
    ldd r20, Y+at_used
    cpi r20, BLOCK_BYTES
    brne 1f
    rcall compress_pending      ; it was not the last
    rjmp .Lupdate_more

; A whole block with more behind it is compressed where it lies.
1:  cpse r20, r1
    rjmp .Lupdate_copy
    cpi r16, BLOCK_BYTES+1
    cpc r17, r1
    brlo .Lupdate_copy
    movw r22, r14
    ldi r20, BLOCK_BYTES
    add r14, r20
    adc r15, r1
    addi16 16, -BLOCK_BYTES
    rcall compress
    rjmp .Lupdate_more

.Lupdate_copy:
    point_behind_used
    movw r30, r14
2:  ld r0, Z+
    st X+, r0
    inc r20
    addi16 16, -1
    breq 3f
    cpi r20, BLOCK_BYTES
    brne 2b
3:  movw r14, r30
    std Y+at_used, r20
    rjmp .Lupdate_more

.Lupdate_done:
    restore 28, 29
    restore 14, 17
    ret

; final: ends the message, and runs one more block, a zero counter, for output.
;
;   void CORE_final(context *ctx, uint8_t digest[DIGEST_BYTES]);

function final
    phase pad
    save 28, 29
    save 22, 23
    enter_context
    ldd r20, Y+at_used
    rcall compress_last

    phase output
    movw r26, r28
    ldi r19, TYPE_OUTPUT+FIRST_BLOCK
    rcall start_run
    adiw r26, 1                 ; to "pending"
    ldi r20, 8                  ; the counter's bytes
    mov r18, r20
1:  st X+, r1
    dec r18
    brne 1b
    rcall compress_last

    restore 26, 27              ; the digest
    addi16 28, -STATE_BYTES
    write_digest little
    restore 28, 29
    ret

#include "initial-state.inc"
