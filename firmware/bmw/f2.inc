; f2: folds M and all of Q into the new H. So far H holds Q[0..15].
;
; The sixteen formulas differ only in their shifts. So a shift is a call, with
; its distance as a factor for the multiplier.

    define_bank LOW_XOR, 10
    define_bank HIGH_XOR, 18

; SUM ^= BANK << BITS, for up to 8 bits. Changes WORD.
.macro xor_shl bank, bits
  .if \bank != WORD
    copy WORD, \bank, shifted
  .endif
  .if (\bits & 7) == 0
    rotl WORD, \bits
    xor_masked SUM, WORD, ALL<<\bits
  .else
    ldi SPARE, 1<<\bits
    rcall xor_product_low
  .endif
.endm

; SUM ^= BANK >> BITS. Changes WORD.
.macro xor_shr bank, bits
  .if \bank != WORD
    copy WORD, \bank, shifted
  .endif
  .if \bits >= 8
    rotr WORD, \bits
    xor_masked SUM, WORD, ALL>>\bits
  .else
    ldi SPARE, 256>>\bits
    rcall xor_product_high
  .endif
.endm

; H[i] = (M[i] ^ Q[16+i] shifted ^ XH shifted) + (XL ^ Q[24+i] ^ Q[i])
.macro low_word xh_shift, xh_bits, q_shift, q_bits
    rcall start_low_word
    set_turn WORD, 0
    xor_\q_shift WORD, \q_bits
    xor_\xh_shift HIGH_XOR, \xh_bits
    rcall finish_low_word
.endm

; H[i] = (Q[Q_INDEX] ^ XL shifted ^ Q[i]) + ROTL i+1 (H[H_INDEX])
;      + (XH ^ Q[16+i] ^ M[i]),   with Y at Q[i+7] and Z at H[i-12]
.macro high_word i, xl_shift, xl_bits, q_index, h_index
    load SUM, Y+4*(\q_index-\i-7), new_H
    xor_\xl_shift LOW_XOR, \xl_bits
    set_turn WORD, (\i+1)>>3    ; whole bytes of the rotation, as it is loaded
    holds WORD, H
  .irp byte, LOW_TO_HIGH
    ldd WORD_\byte, Z+4*(\h_index-\i+12)+\byte
  .endr
    ldi SPARE, 1<<((\i+1)&7)
    rcall finish_high_word
.endm

; XL = Q[16] ^ ... ^ Q[23]
; XH = XL ^ Q[24] ^ ... ^ Q[31]
    phase f2
    holds LOW_XOR, XL
    holds HIGH_XOR, XH
    clear LOW_XOR
    clear HIGH_XOR
1:  xor_next LOW_XOR, Y
    xor_at HIGH_XOR, Y+4*7
    cpi r28, lo8(Q+4*24)
    brne 1b
    xor_word HIGH_XOR, LOW_XOR

    movw r26, r22               ; M[0]
    sbiw r28, 4*8               ; Q[16]
    addi16 30, -STATE_BYTES     ; H[0]
;            XH       Q
    low_word shl, 5,  shr, 5    ; H[0]
    low_word shr, 7,  shl, 8
    low_word shr, 5,  shl, 5
    low_word shr, 1,  shl, 5
    low_word shr, 3,  shl, 0
    low_word shl, 6,  shr, 6
    low_word shr, 4,  shl, 6
    low_word shr, 11, shl, 2    ; H[7]

    sbiw r28, 4*9
    sbiw r30, 4*12
;             i   XL      Q   H
    high_word 8,  shl, 8, 23, 4
    high_word 9,  shr, 6, 16, 5
    high_word 10, shl, 6, 17, 6
    high_word 11, shl, 4, 18, 7
    high_word 12, shr, 3, 19, 0
    high_word 13, shr, 4, 20, 1
    high_word 14, shr, 7, 21, 2
    high_word 15, shr, 2, 22, 3
    clr r1
