; The steps of a round on one slice. SOURCE and TARGET are the offsets of the
; two buffers that this pass reads and writes.

; ---- χ ----------------------------------------------------------------------
;
; The assembler keeps track of which registers hold an inverted byte, in bit r
; of .Linverted, and so chooses between AND and OR.

.macro invert register
    com \register
    .set .Linverted, .Linverted ^ (1 << \register)
.endm

.macro track register, inverted
    .set .Linverted, .Linverted & ~(1 << \register)
    .set .Linverted, .Linverted | (((\inverted) & 1) << \register)
.endm

.macro fetch register, x, y
    lds \register, buffers+SOURCE+LANE*(\x+5*\y)+SLICE
    track \register, (INVERTED_AFTER_PI>>(\x+5*\y))
.endm

; Axy = self ^ (~next & Axy), where Axy starts as the lane after next.
.macro chi_term x, y, self, next
    .set .Lterm, A\x\y
    .set .Lwanted, (INVERTED >> (\x+5*\y)) ^ (.Linverted >> \self)
  .if (((.Linverted >> .Lterm) ^ (.Linverted >> \next)) & 1) == 0
   .if ((.Linverted >> .Lterm) ^ .Lwanted) & 1
    invert .Lterm
   .else
    invert \next
   .endif
  .endif
  .if (.Linverted >> .Lterm) & 1
    or .Lterm, \next
  .else
    and .Lterm, \next
  .endif
    eor .Lterm, \self
  .if ((.Linverted >> .Lterm) ^ .Lwanted) & 1
    com .Lterm                  ; never, with the pattern in layout.inc
  .endif
.endm

; Loads row Y and applies χ, going round its columns A to E backwards. Each term
; then overwrites a byte that has had its last use, and one MOVW makes the only
; two copies. Where the ring starts decides whether one COM is enough.
.macro chi_row y, a, b, c, d, e
    .set .Linverted, 0
    fetch SPARE0, \a, \y
    fetch SPARE1, \b, \y
    fetch A\a\y, \c, \y
    fetch A\b\y, \d, \y
    fetch A\c\y, \e, \y
    movw A\d\y, SPARE0
    track A\d\y, (.Linverted>>SPARE0)
    track A\e\y, (.Linverted>>SPARE1)
    chi_term \e, \y, A\c\y, SPARE0
    chi_term \d, \y, A\b\y, A\c\y
    chi_term \c, \y, A\a\y, A\b\y
    chi_term \b, \y, SPARE1, A\a\y
    chi_term \a, \y, SPARE0, SPARE1
.endm

; ---- ι ----------------------------------------------------------------------

; A round constant has only bits 0, 1, 3, 7, 15, 31 and 63: four slices.
.macro iota
  .if SLICE == 7
    phase iota
    eor A00, IOTA7
  .elseif (SLICE == 0) || (SLICE == 1) || (SLICE == 3)
    phase iota
    lds SPARE0, round_constant+SLICE
    eor A00, SPARE0
  .endif
.endm

; ---- θ ----------------------------------------------------------------------

; Cx = the XOR of column X, in place of its byte of row 4.
.macro parity x
    role C\x, C\x, 1
  .irp y, 0,1,2,3
    eor C\x, A\x\y
  .endr
.endm

; Column X ^= D[x], which is C[x-1] ^ (C[x+1] <<< 1): LEFT from this slice, and
; RIGHT from the one before. Row 4's result lands on RIGHT, so that its old byte
; LAST survives.
.macro add_effect x, left, right, last
    eor \right, \left
    role D\x, \right, 1
  .irp y, 0,1,2,3
    eor A\x\y, \right
  .endr
    eor \right, \last
    name_byte \x, 4, \right
.endm

; D is now in four of the five bytes, and so cancels out of their XOR: the old
; parity comes afterwards, with no copy.
.macro theta_column x, left, right
    add_effect \x, C\left, PRIOR\right, C\x
    parity \x
.endm

; Slice 0 follows slice 7, one bit further on.
.macro wrap_parities
    clr SPARE0
  .irp x, 0,1,2,3,4
    lsl C\x
    adc C\x, SPARE0
  .endr
.endm

; ---- ρ and π ----------------------------------------------------------------

; Rotates a byte left by BITS, the cheapest way. The result is in .Lturned.
.macro turn_byte register, bits
    .set .Lturned, \register
  .if (\bits == 4) || (\bits == 5)
    swap \register
  .endif
  .if (\bits == 1) || (\bits == 5)
    need_constant 0
    lsl \register
    adc \register, CONSTANT
  .elseif \bits == 7
    bst \register, 0
    lsr \register
    bld \register, 7
  .elseif \bits % 4
   .if \bits == 3
    need_constant 4
    fmul \register, CONSTANT    ; doubles the product
   .else
    need_constant (1<<\bits)
    mul \register, CONSTANT
   .endif
    or r0, r1                   ; r1 has the bits that left r0
    .set .Lturned, 0
  .endif
.endm

; If ρ turns this slice's byte of lane (x,y) by BITS, does so and stores it in
; lane (y, 2x+3y).
.macro store_if_turned bits, x, y, offset
  .if (SLICE + \offset) / 8 % 8 == \bits
    turn_byte A\x\y, \bits
    .set .Lto, \y + 5 * ((2 * \x + 3 * \y) % 5)
    sts buffers+TARGET+LANE*.Lto+(SLICE+\offset)%8, .Lturned
  .endif
.endm

.macro store_row_turned bits, y, rho0, rho1, rho2, rho3, rho4
    store_if_turned \bits, 0, \y, \rho0
    store_if_turned \bits, 1, \y, \rho1
    store_if_turned \bits, 2, \y, \rho2
    store_if_turned \bits, 3, \y, \rho3
    store_if_turned \bits, 4, \y, \rho4
.endm

; Stores all bytes that turn by BITS. The table is ρ's (FIPS 202, table 2).
.macro store_turned bits
    store_row_turned \bits, 0,   0,  1, 62, 28, 27
    store_row_turned \bits, 1,  36, 44,  6, 55, 20
    store_row_turned \bits, 2,   3, 10, 43, 25, 39
    store_row_turned \bits, 3,  41, 45, 15, 21,  8
    store_row_turned \bits, 4,  18,  2, 61, 56, 14
.endm
