; All of SHA-512, SHA-384 and SHA-512/t but the block function (FIPS 180-4).
; Define DIGEST_BYTES before including.

ROUNDS             = 80
STATE_BYTES        = 64
BLOCK_BYTES        = 128
LENGTH_FIELD_BYTES = 16
LENGTH_FIELD_ORDER = ORDER_big

#include "words.inc"
#include "sigma.inc"
#include "../common/block-buffer.inc"
#include "../common/length-padding.inc"

    region state, context, 0, STATE_BYTES, 8

; init: starts a message.
;
;   void CORE_init(context *ctx);

function init
    phase init
    movw r26, r24
    point_to_table initial_state
    ldi r18, STATE_BYTES
1:  read_table r0
    st X+, r0
    dec r18
    brne 1b
    clear_length X
    ret

; final: pads the message and writes its digest, the first words of the state.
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
    restore 30, 31              ; the digest
    ldi r18, DIGEST_BYTES/8
1:  copy_reversed Y
    adiw r30, 8
    dec r18
    brne 1b
.if DIGEST_BYTES % 8            ; SHA-512/224 ends with a word's high half
  .irp i, 7, 6, 5, 4
    ldd r0, Y+\i
    st Z+, r0
  .endr
.endif
    restore 28, 29
    ret

#include "initial-state.inc"
