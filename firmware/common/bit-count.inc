; bit_count: stores at X the message bits so far of the context at Y, in 64 bits
; of the order COUNTER_ORDER. Include block-buffer.inc first.
;
; Changes r0, r18-r20, X and Z.

bit_count:
    point_to_field 30, CONTEXT_LENGTH
  .if COUNTER_ORDER == ORDER_big
    adiw r26, LENGTH_COUNTER_BYTES
  .endif
    ldi r18, LENGTH_COUNTER_BYTES
    ldi r19, 8                  ; bits in a byte
    clr r20                     ; bits that spill over
1:  ld r0, Z+
    mul r0, r19
    or r0, r20
    mov r20, r1
  .if COUNTER_ORDER == ORDER_big
    st -X, r0
  .else
    st X+, r0
  .endif
    dec r18
    brne 1b
    clr r1
    ret
