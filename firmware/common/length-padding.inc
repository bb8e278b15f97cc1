; The padding of SHA-2 and its relatives (FIPS 180-4, 5.1):
;
;   | message | 80 | 00 ... 00 | length in bits |
;
; Include block-buffer.inc first, and define:
;   LENGTH_FIELD_BYTES   the size of the last field: 8 to BLOCK_BYTES - 1
;   LENGTH_FIELD_ORDER   ORDER_big or ORDER_little

; Stores the next byte of the length field at X, from its low end up.
.macro store_length_byte register
  .if LENGTH_FIELD_ORDER == ORDER_big
    st -X, \register
  .else
    st X+, \register
  .endif
.endm

; pad: builds the last block in "pending", for the context at Y.
;
; If the length field does not fit behind the message, one block is compressed
; on the way. The last one is left to the caller, who may still change it, and
; then uses compress_pending. Changes what a C function may change.

pad:
    phase pad
    point_to_field 30, CONTEXT_LENGTH
    ld r18, Z
    andi r18, BLOCK_BYTES-1     ; pending bytes
    point_behind_pending r18
    ldi r19, 0x80
    st X+, r19
    ldi r19, BLOCK_BYTES-1
    sub r19, r18                ; free bytes
    rcall .Lpad_zeros
    cpi r18, BLOCK_BYTES-LENGTH_FIELD_BYTES
    brlo .Lpad_length

    compress_pending            ; no room for the length
    phase pad
    point_to_field 26, CONTEXT_PENDING
    ldi r19, BLOCK_BYTES
    rcall .Lpad_zeros

.Lpad_length:                   ; X is at the block's end
  .if LENGTH_FIELD_ORDER == ORDER_little
    sbiw r26, LENGTH_FIELD_BYTES
  .endif
    point_to_field 30, CONTEXT_LENGTH
    ldi r18, LENGTH_COUNTER_BYTES
    ldi r19, 8                  ; bits in a byte
    clr r20                     ; bits that spill over
1:  ld r0, Z+
    mul r0, r19
    or r0, r20
    mov r20, r1
    store_length_byte r0
    dec r18
    brne 1b
  .if LENGTH_FIELD_BYTES > LENGTH_COUNTER_BYTES
    store_length_byte r20
  .endif
    clr r1
    ret

; Stores r19 zeros at X, which may be none.
2:  st X+, r1
.Lpad_zeros:
    subi r19, 1
    brcc 2b
    ret
