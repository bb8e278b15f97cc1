; The steps of a Grøstl round on one column in registers. Sums are XOR.

T        = 0                    ; r0-r7, sums of neighbouring rows
LEFT     = 8                    ; r8-r15, a column
RIGHT    = 16                   ; r16-r23, the next one
CONSTANT = 24

; ---- AddRoundConstant -------------------------------------------------------
;
; Each of these adds to INDEX what belongs to the byte in ROW and COLUMN.

#ifdef TWEAKED
; CONSTANT moves on to the next column: up for P, down for Q, whose constants
; are complemented. After eight columns it is back where it was.
.macro add_column_constant column, direction
    eor INDEX, CONSTANT
    subi CONSTANT, lo8(16 * \direction * (\column - ((\column+1) & 7)))
.endm

.macro constant_of_p row, column
  .if \row == 0
    add_column_constant \column, 1
  .endif
.endm

.macro constant_of_q row, column
  .if \row == 7
    add_column_constant \column, -1
  .else
    com INDEX
  .endif
.endm
#else
; One byte of column 0 gets the round's number. The T flag is set in Q.
.macro constant_of_either row, column
  .if (\column == 0) && (\row == 0)
    brts 1f
    eor INDEX, CONSTANT
1:
  .elseif (\column == 0) && (\row == 7)
    brtc 1f
    eor INDEX, CONSTANT
    com INDEX
1:
  .endif
.endm
#endif

; ---- SubBytes and ShiftBytes ------------------------------------------------

; How far each row moves, a hex digit each, from row 0 on.
SHIFTS_p      = 0x01234567
SHIFTS_q      = 0x13570246
SHIFTS_either = SHIFTS_p

; BANK = what MixBytes needs for COLUMN, from the matrix at Y. ShiftBytes is
; only the choice of bytes.
.macro gather bank, permutation, column
  .if \bank == LEFT
    phase sub_bytes
    use_table sbox
  .endif
    role column_\column, \bank
  .irp row, 0, 1, 2, 3, 4, 5, 6, 7
    .set .Lfrom, (\column + (SHIFTS_\permutation >> (28 - 4*\row))) & 7
    ldd INDEX, Y+8*.Lfrom+\row
    constant_of_\permutation \row, .Lfrom
    look_up \bank+\row
  .endr
.endm

; ---- MixBytes ---------------------------------------------------------------
;
; The matrix (02 02 03 04 05 03 05 07) takes 48 XORs and 16 doublings, with all
; rows counted mod 8:
;
;   t[i] = a[i] + a[i+1]
;   y[i] = t[i] + t[i+2] + a[i+6]
;   b[i] = 2(2(t[i+3] + t[i+6]) + y[i+7]) + y[i+4]

.macro make_t bank
    role t, T
  .irp i, 0, 2, 4, 6
    movw T+\i, \bank+\i
  .endr
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    eor T+\i, \bank+((\i+1) & 7)
  .endr
.endm

; y[i] takes the place of a[i+6].
.macro make_y bank
    role y, \bank, 8, 6
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    eor \bank+((\i+6) & 7), T+\i
    eor \bank+((\i+6) & 7), T+((\i+2) & 7)
  .endr
.endm

; Each b[i] grows in INDEX, where a doubling is one load, and goes to Z.
.macro store_b bank
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    mov INDEX, T+((\i+3) & 7)
    eor INDEX, T+((\i+6) & 7)
    look_up INDEX
    eor INDEX, \bank+((\i+5) & 7)
    look_up INDEX
    eor INDEX, \bank+((\i+2) & 7)
    st Z+, INDEX
  .endr
.endm
