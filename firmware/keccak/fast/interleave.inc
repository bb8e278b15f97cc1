; Lanes into and out of the interleaved state.
;
; Take a lane's eight bytes as the rows of an 8x8 matrix of bits. Interleaving
; is its transpose, and so is undoing it.

BYTE0 = 18                      ; r18-r25, the lane
BITS  = 26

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

; XORs the eight bytes at X into the lane that ends at POSITION.
absorb_lane:
    role lane, BYTE0
  .irp i, 0,1,2,3,4,5,6,7
    ld BYTE0+\i, X+
  .endr
    rcall transpose
    point_at_state -LANE
  .irp i, 0,1,2,3,4,5,6,7
    ld r0, Z
    eor r0, BYTE0+\i
    st Z+, r0
  .endr
    ret

; Copies the lane that starts at POSITION to the context's plain lane.
extract_lane:
    role lane, BYTE0
    mov r30, POSITION
    lsr r30
    lsr r30
    lsr r30
    clr r31
    addi16 30, inversions
    lpm r0, Z
    point_at_state 0
  .irp i, 0,1,2,3,4,5,6,7
    ld BYTE0+\i, Z+
    eor BYTE0+\i, r0
  .endr
    rcall transpose
  .irp i, 0,1,2,3,4,5,6,7
    std Y+\i, BYTE0+\i
  .endr
    ret

; A byte for each lane: 0xff if it is kept inverted, else 0.
    region inversions, flash, inversions, 25
inversions:
    .set .Llane, 0
  .rept 25
    .byte 0xff * ((INVERTED >> .Llane) & 1)
    .set .Llane, .Llane + 1
  .endr
    .byte 0                     ; code must start at an even address
