; Operations on 64-bit lanes. A lane fills a bank of eight registers, lowest
; byte first. Lane (x,y) is number x + 5y, and lies 8 * (x + 5y) bytes into the
; state.

LANE = 8                        ; bytes
ROW  = 5 * LANE

BANK0 = 8                       ; r8-r15
BANK1 = 16                      ; r16-r23

; bank = the lane at POINTER + OFFSET
.macro load bank, pointer, offset
  .irp i, 0,1,2,3,4,5,6,7
    ldd \bank+\i, \pointer+\offset+\i
  .endr
.endm

; bank ^= the lane at POINTER + OFFSET
.macro xor bank, pointer, offset
  .irp i, 0,1,2,3,4,5,6,7
    ldd r0, \pointer+\offset+\i
    eor \bank+\i, r0
  .endr
.endm

; bank ^= other
.macro xor_banks bank, other
  .irp i, 0,1,2,3,4,5,6,7
    eor \bank+\i, \other+\i
  .endr
.endm

; The lane at POINTER + OFFSET = bank, rotated left by whole BYTES. That
; rotation is free: it only changes which register goes where.
.macro store bank, pointer, offset, bytes=0
  .irp i, 0,1,2,3,4,5,6,7
    std \pointer+\offset+\i, \bank+((\i+8-\bytes)%8)
  .endr
.endm

; Rotates a bank left, at 9 cycles a bit.
.macro rotate_left bank, bits
  .rept \bits
    lsl \bank
   .irp i, 1,2,3,4,5,6,7
    rol \bank+\i
   .endr
    adc \bank, r1               ; the top bit comes round
  .endr
.endm

; Rotates a bank right, at 9 cycles a bit and one more.
.macro rotate_right bank, bits
    mov r0, \bank               ; the bits that will come round
  .rept \bits
    lsr r0
   .irp i, 7,6,5,4,3,2,1,0
    ror \bank+\i
   .endr
  .endr
.endm

; Y = the state, which is also lane (0,0).
.macro point_at_state
    movw r28, STATE
    .set .Lpointed_lane, 0
.endm

; Moves Y on to a lane. The assembler remembers where Y was.
.macro point_at lane
    addi16 28, LANE*(\lane-.Lpointed_lane)
    .set .Lpointed_lane, \lane
.endm
