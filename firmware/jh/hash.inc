; JH around its compression function.

STATE_BYTES = 128
BLOCK_BYTES = 64
WORD_BYTES  = 1                 ; the shared code sees a byte string

; The length never shares a block with message bytes. A field of 63 bytes has
; just that effect.
LENGTH_FIELD_BYTES = BLOCK_BYTES-1
LENGTH_FIELD_ORDER = ORDER_big

#include "../common/big-words.inc"
#include "../common/word-state.inc"
#include "../common/block-buffer.inc"
#include "../common/length-padding.inc"

; init: starts a message.
;
;   void CORE_init(context *ctx);

function init
    phase init
    copy_initial_state
    clear_length X
    ret

; final: pads the message and writes its digest, the end of the state.
;
;   void CORE_final(context *ctx, uint8_t digest[DIGEST_BYTES]);

function final
    phase pad
    save 28, 29
    save 22, 23
    movw r28, r24
    rcall pad
    compress_pending

    phase output
    restore 26, 27              ; the digest
    addi16 28, STATE_BYTES-DIGEST_BYTES
    write_digest little
    restore 28, 29
    ret

#include "initial-state.inc"
