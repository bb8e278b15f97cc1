; Lanes into and out of the interleaved state.

#include "transpose.inc"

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
    add_table inversions
    peek_table r0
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
