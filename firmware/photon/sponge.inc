; PHOTON's sponge. Message bytes are XORed straight into the first four bytes of
; the state, and the digest is read from there, so there is no buffer.

STATE_BYTES   = 36
BLOCK_BYTES   = 4
POSITION      = STATE_BYTES     ; bytes of this block absorbed
CONTEXT_BYTES = POSITION + 1

BYTES = 14                      ; r15:r14, the message or the digest
LEFT  = 16                      ; r17:r16, bytes still to go

#include "../common/aes-tables.inc"

    region state, context, 0, STATE_BYTES
    region position, context, POSITION, 1

; Keeps the arguments where block preserves them: Y, BYTES and LEFT.
.macro enter_sponge
    save 14, 17
    save 28, 29
    movw r28, r24
    movw BYTES, r22
.endm

; init: starts a message. The state is zero but for its last three bytes.
;
;   void CORE_init(context *ctx);

function init
    phase init
    fill_aes_tables
    movw r30, r24
    ldi r18, STATE_BYTES-3
1:  st Z+, r1
    dec r18
    brne 1b
    ldi r18, 8*DIGEST_BYTES/4
    st Z+, r18
    ldi r18, 8*BLOCK_BYTES
    st Z+, r18                  ; bits absorbed at a time
    st Z+, r18                  ; bits squeezed
    st Z, r1                    ; the position
    ret

; update: absorbs any number of bytes.
;
;   void CORE_update(context *ctx, const uint8_t *data, size_t length);

function update
    phase absorb
    enter_sponge
    movw LEFT, r20
1:  subi LEFT, 1
    sbci LEFT+1, 0
    brcs leave_sponge
    movw r26, BYTES
    ld r18, X+
    movw BYTES, r26
    rcall add_byte
    cpi r19, BLOCK_BYTES
    brne 1b
    rcall next_block
    rjmp 1b

; final: pads the message with 80 and zeros, and squeezes the digest out.
;
;   void CORE_final(context *ctx, uint8_t digest[DIGEST_BYTES]);

function final
    phase pad
    enter_sponge
    ldi r18, 0x80
    rcall add_byte
    ldi LEFT, DIGEST_BYTES
1:  rcall next_block
    phase squeeze
    movw r26, BYTES
  .irp i, 0, 1, 2, 3
    ldd r0, Y+\i
    st X+, r0
  .endr
    movw BYTES, r26
    subi LEFT, BLOCK_BYTES
    brne 1b
leave_sponge:
    restore 28, 29
    restore 14, 17
    ret

; XORs r18 into the state at the position, and leaves the next position in r19.
add_byte:
    ldd r19, Y+POSITION
    movw r30, r28
    add r30, r19
    adc r31, r1
    ld r0, Z
    eor r0, r18
    st Z, r0
    inc r19
    std Y+POSITION, r19
    ret

; Permutes the state, and starts again at its first byte.
next_block:
    std Y+POSITION, r1
    movw r24, r28
    rcall block
    ret
