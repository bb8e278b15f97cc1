; LANE around its compression function. Words are stored with the high byte
; first, so a word's bytes in memory are an AES column.

LENGTH_BYTES = 8
STATE_BYTES  = 32
BLOCK_BYTES  = 64

#include "../../common/aes-in-flash.inc"
#include "../../common/aes-round.inc"
#include "../../common/big-words.inc"
#include "../../common/small-buffer.inc"

    region state, context, CONTEXT_STATE, STATE_BYTES
    region initial_state, flash, initial_state, STATE_BYTES
#include "../initial-state.inc"

    fill_gap_before_pages

; init: starts a message.
;
;   void CORE_init(context *ctx);

function init
    phase init
    start_message
    point_to_table initial_state
    copy_from_table STATE_BYTES, r18
    ret

; final: ends the message and writes its digest, which is the state.
;
;   void CORE_final(context *ctx, uint8_t digest[DIGEST_BYTES]);
;
; A partial block is filled with zeros alone. A last block, with the counter 0,
; holds the length:
;
;   | 00 | length in bits | 00 ... 00 |

function final
    phase pad
    enter_buffer
    movw r20, r22               ; the digest
    rcall count_used
    rcall find_room
1:  phase pad
    clr BYTE
    rcall put_byte
    cpi USED, 1                 ; until a block has just begun
    brne 1b

    movw r26, r28
    adiw r26, LENGTH_BYTES
2:  clr BYTE
    cpi USED, 1+LENGTH_BYTES
    brsh 3f
    ld BYTE, -X
    st X, r1                    ; which clears the counter
3:  rcall put_byte
    cpse USED, r1               ; until the block is compressed
    rjmp 2b

    phase output
    movw r26, r20
    adiw r28, CONTEXT_STATE
4:  ld r0, Y+
    st X+, r0
    subi USED, 256/DIGEST_BYTES
    brne 4b
    rjmp leave

    .text
