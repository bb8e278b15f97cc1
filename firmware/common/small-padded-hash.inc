; init, update and final for a small hash that pads as SHA-2 does
; (FIPS 180-4, 5.1), and whose digest is its first words, big-endian:
;
;   | message | 80 | 00 ... 00 | length in bits |
;
; Besides what small-buffer.inc asks for, the core defines WORD_BYTES,
; DIGEST_BYTES and the table initial_state, of as many bytes. With
; #define MARK_BEFORE_LENGTH, the last bit before the length is set.

#include "small-buffer.inc"

; init: starts a message.
;
;   void CORE_init(context *ctx);

function init
    phase init
    start_message
    point_to_table initial_state
    copy_from_table DIGEST_BYTES, r18
    ret

; final: pads the message and writes its digest.
;
;   void CORE_final(context *ctx, uint8_t digest[DIGEST_BYTES]);
;
; put_byte compresses whenever the block fills, so padding that spills into
; another block needs no code of its own.

function final
    phase pad
    enter_buffer
    movw r20, r22               ; the digest
    rcall count_used
    rcall find_room
    ldi BYTE, 0x80
1:
#ifdef MARK_BEFORE_LENGTH
    cpi USED, BLOCK_BYTES-LENGTH_BYTES-1
    brne 2f
    ori BYTE, 1
#endif
2:  rcall put_byte
    phase pad
    clr BYTE
    cpi USED, BLOCK_BYTES-LENGTH_BYTES
    brne 1b

    movw r26, r28
    adiw r26, LENGTH_BYTES
3:  ld BYTE, -X
    rcall put_byte
    cpse USED, r1               ; until the block is compressed
    rjmp 3b

; Each word is read from its top down, and then Y hops to the next one's top.
    phase output
    movw r26, r20
    adiw r28, CONTEXT_STATE+WORD_BYTES
    ldi r18, DIGEST_BYTES/WORD_BYTES
4:  ldi r19, WORD_BYTES
5:  ld r0, -Y
    st X+, r0
    dec r19
    brne 5b
    adiw r28, 2*WORD_BYTES
    dec r18
    brne 4b
    rjmp leave
