; LANE around its compression function. Words are stored with the high byte
; first, so a word's bytes in memory are an AES column.

STATE_BYTES   = 32
BLOCK_BYTES   = 64
WORD_BYTES    = 1               ; the shared code sees a byte string
COUNTER_ORDER = ORDER_big

#include "../common/aes-tables.inc"
#include "../common/aes-round.inc"
#include "../common/big-words.inc"
#include "../common/word-state.inc"
#include "../common/block-buffer.inc"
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
    save 28, 29
    save 22, 23
    movw r28, r24
    ldd r18, Y+CONTEXT_LENGTH
    andi r18, BLOCK_BYTES-1     ; pending bytes
    breq .Llength_block
    rcall fill_with_zeros
    compress_pending

.Llength_block:
    phase pad
    ldi r18, 0
    rcall fill_with_zeros
    point_to_field 26, CONTEXT_PENDING+1
    rcall bit_count
    point_to_field 26, CONTEXT_LENGTH
    clear_length X
    compress_pending

    phase output
    restore 26, 27              ; the digest
    write_digest little
    restore 28, 29
    ret

; Clears the pending block from byte r18 on.
fill_with_zeros:
    point_behind_pending r18
1:  st X+, r1
    inc r18
    cpi r18, BLOCK_BYTES
    brne 1b
    ret

#include "initial-state.inc"
