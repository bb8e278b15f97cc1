; transpose: interleaves the lane in r18-r25, or undoes that. Changes r26.
;
; Take a lane's eight bytes as the rows of an 8x8 matrix of bits. Interleaving
; is its transpose, and so is undoing it.

BITS = 26

; Exchanges the MASK bits of byte B with the bits DISTANCE higher in byte A.
.macro exchange a, b, distance, mask
    mov BITS, BYTE0+\a
    shift lsr, \distance
    eor BITS, BYTE0+\b
    andi BITS, \mask            ; where they differ
    eor BYTE0+\b, BITS
    shift lsl, \distance
    eor BYTE0+\a, BITS
.endm

.macro shift instruction, distance
  .if \distance == 4
    swap BITS
  .else
   .rept \distance
    \instruction BITS
   .endr
  .endif
.endm

transpose:
    exchange 0, 4, 4, 0x0f      ; 4x4 blocks
    exchange 1, 5, 4, 0x0f
    exchange 2, 6, 4, 0x0f
    exchange 3, 7, 4, 0x0f
    exchange 0, 2, 2, 0x33      ; 2x2 blocks
    exchange 1, 3, 2, 0x33
    exchange 4, 6, 2, 0x33
    exchange 5, 7, 2, 0x33
    exchange 0, 1, 1, 0x55      ; single bits
    exchange 2, 3, 1, 0x55
    exchange 4, 5, 1, 0x55
    exchange 6, 7, 1, 0x55
    ret
