; All 32 registers: a slice, the parities of the slice before, and two spare.
;
; Axy holds the slice's byte of lane (x,y). Three things fix their places:
;   - in each row, the two bytes that χ writes first are a pair, for MOVW;
;   - r0 and r1 hold bytes that ρ never multiplies, and stores before it does;
;   - bytes that ρ can turn by 3 are in r16-r23, for FMUL.

A00 = 17
A10 = 0
A20 = 1
A30 = 18
A40 = 16

A01 = 4
A11 = 2
A21 = 3
A31 = 5
A41 = 19

A02 = 8
A12 = 6
A22 = 7
A32 = 20
A42 = 9

A03 = 12
A13 = 10
A23 = 11
A33 = 21
A43 = 13

; Row 4 and the parities change places in every slice, between these two banks.
LOW0 = 15
LOW1 = 22
LOW2 = 24
LOW3 = 25
LOW4 = 14

HIGH0 = 29
HIGH1 = 23
HIGH2 = 26
HIGH3 = 27
HIGH4 = 28

SPARE0 = 30
SPARE1 = 31

CONSTANT = A00                  ; lane (0,0) never turns, so it is stored first
IOTA7    = HIGH1                ; ι for slice 7, which needs no prior parities

; From here on, Axy is REGISTER.
.macro name_byte x, y, register
    .set A\x\y, \register
    role A\x\y, \register, 1
.endm

.macro name_registers
  .irp x, 0,1,2,3,4
   .irp y, 0,1,2,3
    role A\x\y, A\x\y, 1
   .endr
  .endr
    role spare, SPARE0, 2
.endm

; Starts on slice J, with row 4 in the bank ROW. Its parities Cx will end up
; there too. The other bank has those of the slice before, PRIORx.
.macro begin_slice j, row, prior
    .set SLICE, \j
    note slice, \j
    role A00, A00, 1            ; back from serving ρ
    role A10, A10, 1
    role A20, A20, 1
  .irp x, 0,1,2,3,4
    name_byte \x, 4, \row\x
    .set C\x, \row\x
   .ifnb \prior
    .set PRIOR\x, \prior\x
    role prior_C\x, \prior\x, 1
   .endif
  .endr
.endm

; CONSTANT = VALUE, unless it is that since forget_constant.
.macro need_constant value
  .if .Lconstant != \value
    ldi CONSTANT, \value
    .set .Lconstant, \value
  .endif
.endm

.macro forget_constant
    role constant, CONSTANT, 1
    .set .Lconstant, -1
.endm
