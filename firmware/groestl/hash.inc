; Grøstl around its permutations P and Q. All its states are 8 by 8 matrices of
; bytes, stored a column at a time.

STATE_BYTES        = 64
BLOCK_BYTES        = 64
LENGTH_FIELD_BYTES = 8
LENGTH_FIELD_ORDER = ORDER_big

#include "../common/aes-tables.inc"
#include "../common/block-buffer.inc"
#include "../common/length-padding.inc"

    region state, context, 0, STATE_BYTES

; The rounds write to these in turn, so the tenth writes the upper.
    .section .bss
lower_matrix:
    .skip STATE_BYTES
upper_matrix:
    .skip STATE_BYTES

    .text
    region lower_matrix, fixed, lower_matrix, STATE_BYTES
    region upper_matrix, fixed, upper_matrix, STATE_BYTES

; init: starts a message. h is zero but for the digest's length in bits.
;
;   void CORE_init(context *ctx);

function init
    phase init
    fill_aes_tables
    movw r30, r24
    ldi r18, (STATE_BYTES+LENGTH_COUNTER_BYTES)/2
1:  st Z+, r1
    st Z+, r1
    dec r18
    brne 1b
    movw r30, r24
    ldi r18, hi8(8*DIGEST_BYTES)
    std Z+STATE_BYTES-2, r18
    ret

; final: pads the message, and writes the second half of P(h) + h.
;
;   void CORE_final(context *ctx, uint8_t digest[DIGEST_BYTES]);

function final
    phase pad
    save 28, 29
    save 22, 23
    movw r28, r24
    rcall pad

; Grøstl's length field counts blocks, not bits: (length + 72) / 64, which is
; four times the sum without its low byte.
    point_to_field 30, CONTEXT_LENGTH
    ldi r18, BLOCK_BYTES+LENGTH_FIELD_BYTES
    count_bytes r18
    sbiw r30, LENGTH_COUNTER_BYTES
    point_to_field 26, CONTEXT_BYTES
    ldi r19, 256/BLOCK_BYTES
    ld r0, Z+
    mul r0, r19
    ldi r18, LENGTH_COUNTER_BYTES-1
1:  mov r20, r1                 ; bits that spill over
    ld r0, Z+
    mul r0, r19
    or r0, r20
    st -X, r0
    dec r18
    brne 1b
    st -X, r1
    clr r1
    compress_pending

    phase output
    save 28, 29
    rcall permute_p
    end_rounds
    phase output
    restore 30, 31              ; h
    restore 26, 27              ; the digest
    adiw r28, STATE_BYTES-DIGEST_BYTES
    adiw r30, STATE_BYTES-DIGEST_BYTES
2:  ld r18, Y+
    ld r0, Z+
    eor r0, r18
    st X+, r0
    cpi r28, lo8(upper_matrix+STATE_BYTES)
    brne 2b
    restore 28, 29
    ret

; h += the byte of Q(m) at Y, which makes way for h + m.
.macro take_q_byte
    ld r18, X+                  ; m
    ld r19, Z                   ; h
    ld r0, Y
    eor r18, r19
    eor r19, r0
    st Y+, r18
    st Z+, r19
.endm

.macro take_p_byte
    ld r18, Y+
    ld r0, Z
    eor r0, r18
    st Z+, r0
.endm

; Runs the macro STEP until Y has passed the upper matrix.
.macro over_matrix step
1:
  .rept 4
    \step
  .endr
    cpi r28, lo8(upper_matrix+STATE_BYTES)
    brne 1b
.endm

; block: h = P(h + m) + Q(m) + h, where + is XOR.
;
;   void block(context *ctx, const uint8_t m[64]);
;
; Q goes first, as rounds 0 to 9, since it can read m where it lies. P is rounds
; 10 to 19.

block:
    phase load
    input_block r22, 0, BLOCK_BYTES
    state_array h, r24, 0, 8, 8, big
    save 28, 29
    save 24, 25
    save 22, 25
    movw r28, r22
    rcall permute_q

    phase add_Q
    restore 30, 31              ; h
    restore 26, 27              ; m
    over_matrix take_q_byte
    ldi r28, lo8(upper_matrix)
    rcall permute_p

    end_rounds
    phase add_P
    restore 30, 31              ; h
    over_matrix take_p_byte
    restore 28, 29
    ret
