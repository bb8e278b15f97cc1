; χ and ι (FIPS 202, 3.2.4 and 3.2.5): the last two passes.
;
;   A[x,y] ^= ~A[x+1,y] & A[x+2,y]        A[0,0] ^= RC[round]

#include "chi-byte.inc"

.macro chi_on_row y
    note chi_row, \y
    adiw r28, ROW
    rcall chi_row
.endm

; bank ^= the lane in flash at Z, and Z moves on to the next.
.macro xor_next_constant bank
  .irp i, 0,1,2,3,4,5,6,7
    read_table r0
    eor \bank+\i, r0
  .endr
.endm

    phase chi
    note chi_row, 0
    set_turn BANK0, 0
    holds BANK0, held_for_iota
    role row_bytes, A1, 4
    role chi_terms, T0, 4
    role row_byte, A0, 1
    point_at_state
    chi_byte 0, HOLD            ; lane (0,0) waits in BANK0 for ι
    chi_byte 1, HOLD
    chi_byte 2, HOLD
    chi_byte 3, HOLD
    chi_byte 4, HOLD
    chi_byte 5, HOLD
    chi_byte 6, HOLD
    chi_byte 7, HOLD
    chi_on_row 1
    chi_on_row 2
    chi_on_row 3
    chi_on_row 4

    phase iota
    point_at_state
    movw r30, CONSTANT
    xor_next_constant BANK0     ; ^ RC[round]
    store Y+0, BANK0            ; A[0,0]
    movw CONSTANT, r30
