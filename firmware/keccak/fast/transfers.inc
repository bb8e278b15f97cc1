; Moving whole slices: from and to the caller's lanes, and into the parking
; place and back.

.macro point_at_lanes pointer
    lds \pointer, lanes_address
    lds \pointer+1, lanes_address+1
    .set .Lpointed_lane, 0
.endm

; A displacement reaches eight lanes. Moves POINTER if LANE is not among them,
; and leaves the displacement of its byte of this slice in .Lnear.
.macro reach pointer, lane
  .if \lane / 8 != .Lpointed_lane / 8
    addi16 \pointer, LANE*(\lane/8*8-.Lpointed_lane)
    .set .Lpointed_lane, \lane / 8 * 8
  .endif
    .set .Lnear, LANE * (\lane % 8) + SLICE
.endm

.macro load_byte x, y
    reach 30, (\x+5*\y)
    ldd A\x\y, Z+.Lnear
.endm

.macro store_byte x, y
    reach 28, (\x+5*\y)
    std Y+.Lnear, A\x\y
.endm

.macro load_slice
    phase load
    point_at_lanes 30
  .irp y, 0,1,2,3,4
   .irp x, 0,1,2,3,4
    load_byte \x, \y
   .endr
  .endr
.endm

.macro store_slice
    phase store
  .irp y, 0,1,2,3,4
   .irp x, 0,1,2,3,4
    store_byte \x, \y
   .endr
  .endr
.endm

; Parks column X as the five steps towards its parity, which are
;
;   s0 = A[x,4]   s1 = s0 ^ A[x,0]   ...   s4 = s3 ^ A[x,3] = C[x]
;
; They say as much as the column does, and the parity needs no place of its own.
.macro park_column x
    sts parked+\x, C\x
    role C\x, C\x, 1
  .irp y, 0,1,2,3
    eor C\x, A\x\y
    sts parked+\x+5*(\y+1), C\x
  .endr
.endm

; Loads s0 as row 4, and s1 to s4 as rows 0 to 3. Row 4 takes the register that
; θ gives it in any other slice: that of the column to the RIGHT.
.macro resume_column x, right
    .set A\x\()4, C\right
    role parked, A\x\()4, 1
    lds A\x\()4, parked+\x
  .irp y, 0,1,2,3
    role parked, A\x\y, 1
    lds A\x\y, parked+\x+5*(\y+1)
  .endr
.endm

; D[x] of the resumed slice, in place of the prior parity to the RIGHT.
.macro effect_of_parked x, left, right
    .set EFFECT\x, PRIOR\right
    eor EFFECT\x, A\left\()3    ; s4, which is C[x-1]
    role D\x, EFFECT\x, 1
.endm

; θ on a resumed column. Each byte is the XOR of two neighbouring steps, so D in
; every second step reaches all five.
.macro theta_parked x
  .irp y, 4,1,3
    eor A\x\y, EFFECT\x
  .endr
    eor A\x\()3, A\x\()2
    eor A\x\()2, A\x\()1
    eor A\x\()1, A\x\()0
    eor A\x\()0, A\x\()4
  .irp y, 0,1,2,3,4
    name_byte \x, \y, A\x\y
  .endr
.endm
