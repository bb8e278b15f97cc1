; Lanes are the 64-bit words of word-banks.inc, in two banks. Lane (x,y) is
; number x + 5y, and lies 8 * (x + 5y) bytes into the state.

#define WORD_BYTES 8
#include "../common/word-banks.inc"

LANE = 8                        ; bytes
ROW  = 5 * LANE

    define_bank BANK0, 8        ; r8-r15
    define_bank BANK1, 16       ; r16-r23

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
