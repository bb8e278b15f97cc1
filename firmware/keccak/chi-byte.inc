; χ on one byte of each lane of the row at Y (FIPS 202, 3.2.4).
;
; A row of five lanes does not fit the registers, but χ never mixes bit
; positions, so it can take the row byte by byte.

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
