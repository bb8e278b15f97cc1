; The functions of SHA-256 (FIPS 180-4, 4.1.2), written for size.
;
; A rotation by one bit is 10 bytes of code, and a call is 2. So the sigma
; functions share subroutines, in which COPY turns right and WORD turns left.
; Whole bytes cost nothing: they only rename the registers.

turn_copy_right_2:
    rotate_bits_right COPY, 1, again
turn_copy_right_1:
    rotate_bits_right COPY, 1, again
    ret

turn_word_left_2:
    rotate_bits_left WORD, 2
    ret

; Rotates COPY right by BITS: whole bytes and one or two more. r0 feeds the
; carry, and must start as a copy of the bank's first register.
.macro turn_copy bits
  .if ((\bits) & 7) == 1
    rcall turn_copy_right_1
  .else
    rcall turn_copy_right_2
  .endif
    set_turn COPY, COPY_turn+((\bits)>>3)
.endm

; Rotates WORD right by BITS: two fewer than whole bytes.
.macro turn_word bits
    rcall turn_word_left_2
    set_turn WORD, WORD_turn+((\bits+2)>>3)
.endm

; WORD = Σ0(WORD) = ROTR 22 ^ ROTR 2 ^ ROTR 13
.macro word_is_big_sigma0
    copy COPY, WORD, copy
    mov r0, COPY
    turn_word 22
    turn_copy 2
    xor_word COPY, WORD
    rotl WORD, 22-13
    xor_word WORD, COPY
    result WORD, big_sigma0
.endm

; WORD = Σ1(WORD) = ROTR 6 ^ ROTR 25 ^ ROTR 11
.macro word_is_big_sigma1
    copy COPY, WORD, copy
    mov r0, COPY
    turn_word 6
    turn_copy 25
    xor_word WORD, COPY
    turn_copy 32+11-25
    xor_word WORD, COPY
    result WORD, big_sigma1
.endm

; WORD = σ0(COPY) = ROTR 7 ^ ROTR 18 ^ SHR 3
.macro word_is_sigma0
    copy WORD, COPY, sigma0
    rotr WORD, 7
    turn_copy 18
    xor_word WORD, COPY
    turn_copy 32+3-18
    xor_masked WORD, COPY, 0xffffffff>>3
    result WORD, sigma0
.endm

; WORD = σ1(COPY) = ROTR 17 ^ SHR 10 ^ ROTR 19
.macro word_is_sigma1
    turn_copy 17
    copy WORD, COPY, sigma1
    turn_copy 32+10-17
    xor_masked WORD, COPY, 0xffffffff>>10
    turn_copy 19-10
    xor_word WORD, COPY
    result WORD, sigma1
.endm

; Byte I of three variables moves up one word. The first, at Y+AT, is in WORD.
; The other two are left in r0 and SPARE.
.macro move_three_up at, i
    ldd r0, Y+\at+4+\i
    ldd SPARE, Y+\at+8+\i
    std Y+\at+4+\i, WORD_\i
    std Y+\at+8+\i, r0
    std Y+\at+12+\i, SPARE
.endm

; SUM += Ch(e, f, g) = g ^ (e & (f ^ g)), and f, g, h = e, f, g
.macro add_ch_and_move at
  .irp i, LOW_TO_HIGH
    move_three_up \at, \i
    eor r0, SPARE
    and r0, WORD_\i
    eor r0, SPARE
    value_byte ch, \i, 0
    on_byte \i, add, adc, SUM_\i, r0
  .endr
.endm

; SUM += Maj(a, b, c) = a ^ ((a ^ b) & (a ^ c)), and b, c, d = a, b, c
.macro add_maj_and_move at
  .irp i, LOW_TO_HIGH
    move_three_up \at, \i
    eor r0, WORD_\i
    eor SPARE, WORD_\i
    and r0, SPARE
    eor r0, WORD_\i
    value_byte maj, \i, 0
    on_byte \i, add, adc, SUM_\i, r0
  .endr
.endm
