; The functions s0 to s5. Each adds s(WORD) to SUM, and destroys WORD and TERM.
;
; A shift is a rotation with some bits masked, so most terms carry on from the
; bits that the one before has paid for.

; TERM = WORD << BITS, for a bit or two.
.macro shifted_left bits
    set_turn WORD, 0
    copy TERM, WORD, s
  .rept \bits
    add_word TERM, TERM
  .endr
.endm

; TERM = WORD >> BITS
.macro shifted_right bits
    set_turn WORD, 0
    copy TERM, WORD, s
  .rept \bits
    lsr TERM_3
    ror TERM_2
    ror TERM_1
    ror TERM_0
  .endr
.endm

; s4 = x ^ x >> 1, and s5 = x ^ x >> 2
.macro add_x_xor_shifted bits
    shifted_right \bits
    xor_word TERM, WORD
    add_word SUM, TERM
.endm

; s0 = x >> 1 ^ x << 3
;    ^ ROTL 19 ^ ROTL 4
add_s0:
    shifted_right 1
    rotl WORD, 3
    xor_masked TERM, WORD, ALL<<3
    rotl WORD, 19-3
    xor_word TERM, WORD
    rotr WORD, 19-4
    xor_word TERM, WORD
    add_word SUM, TERM
    ret

; s1 = x << 2 ^ ROTL 8
;    ^ ROTL 23 ^ x >> 1
add_s1:
    shifted_left 2
    rotl WORD, 8
    xor_word TERM, WORD
    rotl WORD, 23-8
    xor_word TERM, WORD
    rotl WORD, 31-23
    xor_masked TERM, WORD, ALL>>1
    add_word SUM, TERM
    ret

; s2 = x >> 2 ^ x << 1
;    ^ ROTL 25 ^ ROTL 12
add_s2:
    shifted_right 2
    rotl WORD, 1
    xor_masked TERM, WORD, ALL<<1
    rotl WORD, 25-1
    xor_word TERM, WORD
    rotr WORD, 25-12
    xor_word TERM, WORD
    add_word SUM, TERM
    ret

; s3 = x << 2 ^ ROTL 15
;    ^ x >> 2 ^ ROTL 29
add_s3:
    shifted_left 2
    rotl WORD, 15
    xor_word TERM, WORD
    rotl WORD, 30-15, again
    xor_masked TERM, WORD, ALL>>2
    rotr WORD, 30-29, again
    xor_word TERM, WORD
    add_word SUM, TERM
    ret

add_s4:
    set_turn WORD, 0
    add_x_xor_shifted 1
    ret
