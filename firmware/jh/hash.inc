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

; E8 of the digest's length in 16 bits, followed by zeros.
initial_state:
    big_words 0xeb98a341, 0x2c20d3eb, 0x92cdbe7b, 0x9cb245c1
    big_words 0x1c935191, 0x60d4c7fa, 0x260082d6, 0x7e508a03
    big_words 0xa4239e26, 0x7726b945, 0xe0fb1a48, 0xd41a9477
    big_words 0xcdb5ab26, 0x026b177a, 0x56f02442, 0x0fff2fa8
    big_words 0x71a39689, 0x7f2e4d75, 0x1d144908, 0xf77de262
    big_words 0x277695f7, 0x76248f94, 0x87d5b657, 0x4780296c
    big_words 0x5c5e272d, 0xac8e0d6c, 0x518450c6, 0x57057a0f
    big_words 0x7be4d367, 0x702412ea, 0x89e3ab13, 0xd31cd769
