; init, update and final for a hash of 32-bit words that pads as SHA-256 does.
;
; Besides block and the table initial_state, the core defines:
;   STATE_BYTES, DIGEST_BYTES   the digest is the start of the state, or its end
;                               with #define DIGEST_AT_END
;   WORD_ORDER                  big or little, with #define
;   finish_padding              a macro, if it has #define OWN_PADDING: it may
;                               change the last block of the context at Y

BLOCK_BYTES        = 64
LENGTH_FIELD_BYTES = 8

.macro set_length_order order
    .set LENGTH_FIELD_ORDER, ORDER_\order
.endm
    set_length_order WORD_ORDER

#include "words32.inc"
#include "word-state.inc"
#include "block-buffer.inc"
#include "length-padding.inc"

; init: starts a message.
;
;   void CORE_init(context *ctx);

function init
    phase init
    copy_initial_state
    clear_length X
    ret

; final: pads the message and writes its digest.
;
;   void CORE_final(context *ctx, uint8_t digest[DIGEST_BYTES]);

function final
    phase pad
    save 28, 29
    save 22, 23
    movw r28, r24
    rcall pad
#ifdef OWN_PADDING
    finish_padding
#endif
    compress_pending

    phase output
    restore 26, 27              ; the digest
#ifdef DIGEST_AT_END
    adiw r28, STATE_BYTES-DIGEST_BYTES
#endif
    write_digest WORD_ORDER
    restore 28, 29
    ret
