; block: Keccak-f[1600] on an interleaved state (layout.inc), one pass a round.
;
;   void block(uint8_t lanes[25][8]);
;
; χ needs a whole row, which π gathers from every slice, so a pass has to end
; after π. But from χ to the next π a slice can stay in the registers:
;
;   lanes -θρπ-> even -χι θρπ-> odd -χι θρπ-> even ... odd -χι-> lanes
;                     round 0       round 1                round 23
;
; So round n, as marked here, starts from the state after π of the standard's
; round n. The buffers lie at fixed addresses, since no register is left for a
; pointer.
;
; For the picture:
;   note slice J       slice J (0 to 7) is taken up; 7 comes first and last
;   role Axy           holds lane (x,y)'s byte of the slice; between its load
;                      and its χ, that of lane (x+2,y)
;   role Cx, prior_Cx  column x's parity in this slice, and in the one before
;   role parked        a byte of slice 7 as it was parked, until its θ
;   role Dx            what θ adds to column x

#include "registers.inc"
#include "steps.inc"
#include "transfers.inc"
#include "round-constant.inc"

EVEN = 0                        ; the buffer that even rounds read
ODD  = STATE_BYTES

    .section .bss
buffers:
    .skip 2*STATE_BYTES
parked:
    .skip 25
round_constant:
    .skip 4                     ; a byte for each of the slices 0 to 3
lanes_address:
    .skip 2

    .text
    region even_lanes, fixed, buffers+EVEN, STATE_BYTES, LANE
    region odd_lanes, fixed, buffers+ODD, STATE_BYTES, LANE
    region parked_slice, fixed, parked, 25
    region round_constant, fixed, round_constant, 4
    region lanes_address, fixed, lanes_address, 2, 2

.macro lanes_at place, offset, inverted
    state_array lane, \place, \offset, LANE, 25, interleaved, \inverted
.endm

.macro begin_round number
    round
    lanes_at fixed, buffers+\number%2*ODD, INVERTED_AFTER_PI
    phase round_constant
    role unused, HIGH2, 4
    next_round_constant \number
.endm

.macro run_round number
    begin_round \number
  .if \number % 2
    call odd_round
  .else
    call even_round
  .endif
.endm

block:
    phase enter
    lanes_at r24, 0, INVERTED
    input_xor r24, 0, BLOCK_BYTES, interleaved
    save 2, 17
    save 28, 29
    sts lanes_address, r24
    sts lanes_address+1, r25
    name_registers

    .set TARGET, EVEN
#include "first-pass.inc"

    run_round 0
    run_round 1
    run_round 2
    run_round 3
    run_round 4
    run_round 5
    run_round 6
    run_round 7
    run_round 8
    run_round 9
    run_round 10
    run_round 11
    run_round 12
    run_round 13
    run_round 14
    run_round 15
    run_round 16
    run_round 17
    run_round 18
    run_round 19
    run_round 20
    run_round 21
    run_round 22

    begin_round 23
    .set SOURCE, ODD
#include "last-pass.inc"

    end_rounds
    lanes_at Y, -LANE*.Lpointed_lane, INVERTED
    phase leave
    clr r1
    restore 28, 29
    restore 2, 17
    ret

even_round:
    .set SOURCE, EVEN
    .set TARGET, ODD
#include "middle-pass.inc"

odd_round:
    .set SOURCE, ODD
    .set TARGET, EVEN
#include "middle-pass.inc"
