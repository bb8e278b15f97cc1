; χ and ι (FIPS 202, 3.2.4 and 3.2.5): the last two passes.
;
;   A[x,y] ^= ~A[x+1,y] & A[x+2,y]        A[0,0] ^= RC[round]
;
; A row of five lanes does not fit the registers, but χ never mixes bit
; positions, so it takes one byte of each lane at a time. Y points at the row.

A0 = 24                         ; a byte of each lane of the row
A1 = 16
A2 = 17
A3 = 18
A4 = 19
T0 = 20                         ; Tx becomes the new Ax
T1 = 21
T2 = 22
T3 = 23

HOLD = 1

; TERM, a copy of the next lane's byte, becomes self ^ (~next & after_next).
.macro chi_term term, self, after_next
    com \term
    and \term, \after_next
    eor \term, \self
.endm

; χ on byte I of the row. With HOLD, lane 0's byte goes to BANK0, not to SRAM.
.macro chi_byte i, hold=0
    ldd A0, Y+0*LANE+\i
    ldd A1, Y+1*LANE+\i
    ldd A2, Y+2*LANE+\i
    ldd A3, Y+3*LANE+\i
    ldd A4, Y+4*LANE+\i
    movw T0, A1                 ; two copies a cycle
    movw T2, A3
    chi_term T0, A0, A2
    chi_term T1, A1, A3
    chi_term T2, A2, A4
    chi_term T3, A3, A0
    chi_term A0, A4, A1         ; the last use of A0 needs no copy
  .if \hold
    mov BANK0+\i, T0
  .else
    std Y+0*LANE+\i, T0
  .endif
    std Y+1*LANE+\i, T1
    std Y+2*LANE+\i, T2
    std Y+3*LANE+\i, T3
    std Y+4*LANE+\i, A0
.endm

.macro chi_on_row y
    note chi_row, \y
    adiw r28, ROW
    rcall chi_row
.endm

; bank ^= the lane in flash at Z, and Z moves on to the next.
.macro xor_next_constant bank
  .irp i, 0,1,2,3,4,5,6,7
    lpm r0, Z+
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
