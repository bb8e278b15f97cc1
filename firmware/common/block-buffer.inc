; Cuts a message into blocks, for any hash with a compression function
;
;   void block(context *ctx, const uint8_t data[BLOCK_BYTES]);
;
; Define before including:
;   STATE_BYTES   what the hash itself keeps, at the start of the context
;   BLOCK_BYTES   a power of two, at most 128
;
; The context:
;
;   0             CONTEXT_LENGTH   CONTEXT_PENDING        CONTEXT_BYTES
;   | state       | length         | pending              |
;
; "length" counts message bytes in 64 bits, low byte first; init must clear it.
; When update calls block, it counts up to the end of that block. Its remainder
; by BLOCK_BYTES says how many bytes wait in "pending".

LENGTH_COUNTER_BYTES = 8
CONTEXT_LENGTH  = STATE_BYTES
CONTEXT_PENDING = CONTEXT_LENGTH + LENGTH_COUNTER_BYTES
CONTEXT_BYTES   = CONTEXT_PENDING + BLOCK_BYTES

    region length, context, CONTEXT_LENGTH, LENGTH_COUNTER_BYTES, 8
    region pending, context, CONTEXT_PENDING, BLOCK_BYTES

; Points the pair at LOW to a field of the context at Y.
.macro point_to_field low, offset
    movw \low, r28
    addi16 \low, \offset
.endm

; Points X behind the USED pending bytes of the context at Y.
.macro point_behind_pending used
    point_to_field 26, CONTEXT_PENDING
    add r26, \used
    adc r27, r1
.endm

; For init: clears the length, to which POINTER (X or Z) points.
.macro clear_length pointer
  .rept LENGTH_COUNTER_BYTES
    st \pointer+, r1
  .endr
.endm

; Adds the register BYTES to the length at Z. Changes r0.
.macro count_bytes bytes
    ld r0, Z
    add r0, \bytes
    st Z+, r0
  .rept LENGTH_COUNTER_BYTES - 1
    ld r0, Z
    adc r0, r1
    st Z+, r0
  .endr
.endm

; Compresses the pending block of the context at Y.
.macro compress_pending
    point_to_field 22, CONTEXT_PENDING
    movw r24, r28
    call block
.endm

; update: takes in the next part of a message.
;
;   void CORE_update(context *ctx, const uint8_t *data, size_t length);
;
; Each turn of the loop takes a piece that reaches to the end of a block, or of
; the data. A whole block is compressed where it lies, without a copy.
;
; Y context   r15:r14 data   r17:r16 bytes left   r18 pending   r19 piece

function update
    phase buffer
    save 14, 17
    save 28, 29
    movw r28, r24
    movw r14, r22
    movw r16, r20
    rjmp .Lupdate_more

.Lupdate_piece:
    point_to_field 30, CONTEXT_LENGTH
    ld r18, Z
    andi r18, BLOCK_BYTES-1
    ldi r19, BLOCK_BYTES
    sub r19, r18                ; the room in this block,
    cp r16, r19
    cpc r17, r1
    brsh 1f
    mov r19, r16                ; or all that is left
1:  count_bytes r19
    movw r22, r14               ; the piece starts here
    add r14, r19
    adc r15, r1
    sub r16, r19
    sbc r17, r1
    cpi r19, BLOCK_BYTES
    breq .Lupdate_compress

    point_behind_pending r18
    add r18, r19
    movw r30, r22
2:  ld r0, Z+
    st X+, r0
    dec r19
    brne 2b
    cpi r18, BLOCK_BYTES
    brne .Lupdate_done          ; the data ran out first
    point_to_field 22, CONTEXT_PENDING

.Lupdate_compress:
    movw r24, r28
    call block
    phase buffer
.Lupdate_more:
    cp r16, r1
    cpc r17, r1
    breq .Lupdate_done
    rjmp .Lupdate_piece

.Lupdate_done:
    restore 28, 29
    restore 14, 17
    ret
