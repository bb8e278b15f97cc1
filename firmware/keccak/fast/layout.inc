; How the fast cores keep the state.
;
; Interleaved: byte j of a lane holds its bits j, j+8, ..., j+56. The 25 bytes
; with one j are slice j. They fit the registers, and χ, ι and θ need little
; from outside them. Rotating a lane by n sends byte j to byte (j+n) % 8 and
; rotates it, by itself, by (j+n) / 8.
;
; Partly inverted, as in the Keccak team's lane complementing: χ needs ~b & c.
; That is one AND if b is kept inverted, and one OR if c is. Five neighbours in
; a ring cannot all differ, but a row with two inverted lanes apart gets by with
; one of its own results (steps.inc). This pattern comes back after every round
; and leaves three COMs a slice. A search of all 2^25 found none with fewer.
;
;            after χ      after θ and π
;   y = 0    ~ . . . ~    . . ~ . ~
;   y = 1    . . . ~ ~    ~ . ~ . ~
;   y = 2    . . . ~ ~    . ~ . ~ .
;   y = 3    . . . ~ .    . ~ . ~ ~
;   y = 4    ~ . . . .    ~ . . ~ .

INVERTED          = 0x0146311   ; bit x + 5y; also between blocks
INVERTED_AFTER_PI = 0x09d2ab4

LANE        = 8                 ; bytes
STATE_BYTES = 25 * LANE
BYTE0       = 18                ; r18-r25, a lane on its way in or out
