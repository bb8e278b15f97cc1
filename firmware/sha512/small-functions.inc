; The functions of SHA-512 (FIPS 180-4, 4.1.3), for the small core's three
; banks. Each rotation carries on from the bits that the one before it has paid
; for, and a shift is a rotation whose top byte is masked.

; WORD = Σ0(WORD) = ROTR 39 ^ ROTR 34 ^ ROTR 28
.macro word_is_big_sigma0
    copy COPY, WORD, copy
    rotr WORD, 39
    rotr COPY, 34
    xor_word WORD, COPY
    rotl COPY, 34-28, again
    xor_word WORD, COPY
    result WORD, big_sigma0
.endm

; WORD = Σ1(WORD) = ROTR 14 ^ ROTR 41 ^ ROTR 18
.macro word_is_big_sigma1
    copy COPY, WORD, copy
    rotr WORD, 14
    rotr COPY, 41
    xor_word WORD, COPY
    rotl COPY, 41-18, again
    xor_word WORD, COPY
    result WORD, big_sigma1
.endm

; SUM = σ0(SUM) = ROTR 1 ^ ROTR 8 ^ SHR 7
.macro sum_is_sigma0
    copy COPY, SUM, copy
    rotr SUM, 1
    rotr COPY, 8
    xor_word SUM, COPY
    rotl COPY, 8-7
    andi COPY_7, 0xff>>7
    xor_word SUM, COPY
    result SUM, sigma0
.endm

; COPY = σ1(WORD) = SHR 6 ^ ROTR 61 ^ ROTR 19
.macro copy_is_sigma1
    rotr WORD, 6
    copy COPY, WORD, sigma1
    andi COPY_7, 0xff>>6
    rotr WORD, 61-6
    xor_word COPY, WORD
    rotl WORD, 61-19
    xor_word COPY, WORD
    result COPY, sigma1
.endm

; SUM += Ch(e, f, g) = g ^ (e & (f ^ g)), with e in WORD
.macro add_ch_of_word f, g
  .irp i, LOW_TO_HIGH
    ldd r0, \f+\i
    ldd COPY, \g+\i
    eor r0, COPY
    and r0, WORD_\i
    eor r0, COPY
    on_byte \i, add, adc, SUM_\i, r0
  .endr
.endm

; SUM += Maj(a, b, c) = a ^ ((a ^ b) & (a ^ c)), with a in WORD
.macro add_maj_of_word b, c
  .irp i, LOW_TO_HIGH
    ldd r0, \b+\i
    ldd COPY, \c+\i
    eor r0, WORD_\i
    eor COPY, WORD_\i
    and r0, COPY
    eor r0, WORD_\i
    on_byte \i, add, adc, SUM_\i, r0
  .endr
.endm
