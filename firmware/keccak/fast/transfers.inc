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

; Parks column X of the slice, and its parity.
.macro park_column x
  .irp y, 0,1,2,3,4
    sts parked+\x+5*\y, A\x\y
  .endr
    parity \x
    sts parked_parities+\x, C\x
.endm

.macro resume_column x
  .irp y, 0,1,2,3,4
    lds A\x\y, parked+\x+5*\y
  .endr
.endm

; θ on a column of the resumed slice, whose parities are known already.
.macro theta_parked x, left, right
    lds SPARE0, parked_parities+\left
    add_effect \x, SPARE0, PRIOR\right, A\x\()4
    role unused, C\x, 1
.endm
