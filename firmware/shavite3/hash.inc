; SHAvite-3 around its compression function. Words are little-endian, so a
; word's bytes in memory are an AES column.

STATE_BYTES        = 32
BLOCK_BYTES        = 64
WORD_BYTES         = 4
LENGTH_FIELD_BYTES = 10         ; the length, and then the digest's length
LENGTH_FIELD_ORDER = ORDER_little
COUNTER_ORDER      = ORDER_little

#include "../common/aes-tables.inc"
#include "../common/aes-round.inc"
#include "../common/word-state.inc"
#include "../common/block-buffer.inc"
#include "../common/length-padding.inc"
#include "../common/bit-count.inc"

; init: starts a message.
;
;   void CORE_init(context *ctx);

function init
    phase init
    fill_aes_tables
    copy_initial_state
    clear_length X
    ret

; final: pads the message and writes its digest, which is the state.
;
;   void CORE_final(context *ctx, uint8_t digest[DIGEST_BYTES]);

function final
    phase pad
    save 28, 29
    save 22, 23
    movw r28, r24
    rcall pad
    point_to_field 26, CONTEXT_BYTES
    ldi r18, hi8(8*DIGEST_BYTES)
    st -X, r18
    st -X, r1

; A block of padding alone has the counter 0.
    ldd r18, Y+CONTEXT_LENGTH
    dec r18
    andi r18, BLOCK_BYTES-1
    cpi r18, BLOCK_BYTES-LENGTH_FIELD_BYTES-1
    brlo .Lcompress_last
    point_to_field 26, CONTEXT_LENGTH
    clear_length X
.Lcompress_last:
    compress_pending

    phase output
    restore 26, 27              ; the digest
    write_digest little
    restore 28, 29
    ret

#include "initial-state.inc"
