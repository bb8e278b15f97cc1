; The functions of SHA-256 (FIPS 180-4, 4.1.2).
;
; Each rotation carries on from the bits that the one before it has paid for.
; The sigma functions destroy their operand X.

; X = Σ0(X) = ROTR 2 ^ ROTR 22 ^ ROTR 13
.macro big_sigma0_in_place x, scratch
    copy \scratch, \x, copy
    rotr \x, 2
    rotr \scratch, 22
    xor_word \x, \scratch
    rotl \scratch, 22-13
    xor_word \x, \scratch
    result \x, big_sigma0
.endm

; X = Σ1(X) = ROTR 6 ^ ROTR 25 ^ ROTR 11
.macro big_sigma1_in_place x, scratch
    copy \scratch, \x, copy
    rotr \x, 6
    rotr \scratch, 25
    xor_word \x, \scratch
    rotl \scratch, 25-11, again
    xor_word \x, \scratch
    result \x, big_sigma1
.endm

; OUT = σ0(X) = ROTR 7 ^ ROTR 18 ^ SHR 3
.macro sigma0 out, x
    copy \out, \x, sigma0
    rotr \out, 7
    rotr \x, 18
    xor_word \out, \x
    rotl \x, 18-3, again
    xor_masked \out, \x, 0xffffffff>>3
    result \out, sigma0
.endm

; OUT = σ1(X) = ROTR 17 ^ SHR 10 ^ ROTR 19
.macro sigma1 out, x
    rotr \x, 17
    copy \out, \x, sigma1
    rotl \x, 17-10, again
    xor_masked \out, \x, 0xffffffff>>10
    rotr \x, 19-10, again
    xor_word \out, \x
    result \out, sigma1
.endm

; OUT = Ch(e, f, g) = g ^ (e & (f ^ g)), with e in a bank, f and g in SRAM.
.macro ch out, e, f, g
    set_turn \out, 0
    holds \out, ch
  .irp i, LOW_TO_HIGH
    ldd \out\()_\i, \f+\i
    ldd r0, \g+\i
    eor \out\()_\i, r0
    and \out\()_\i, \e\()_\i
    eor \out\()_\i, r0
  .endr
    result \out, ch
.endm
