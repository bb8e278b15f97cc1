; The four sigma functions (FIPS 180-4, 4.1.3), after Cheng et al., 3.3.
;
; The chip rotates a word by one bit in nine cycles. A rotation by whole bytes
; is free: the XOR that follows just names the registers in another order. So
; each rotation goes to the nearest whole byte, left or right, and carries on
; from the bits that the one before it has paid for.
;
; Each step leaves a note for the debugger's close-up, just before its
; instructions. A BANK is given by its first register.
;
;   note           a      b      c      cycles
;   operand        BANK   turn          0       x is here; a function starts
;   copy           TO     FROM   turn   4
;   rotate_left    BANK   bits          9 a bit
;   rotate_right   BANK   bits          9 a bit, and 1 the first time
;   rename         BANK   bytes  turn   0       rotated right; the new turn
;   mask           BANK   bits          1       the top bits become zero
;   xor            TO     FROM   skew   8       register i of TO meets
;                                               register (i + skew) % 8 of FROM
;
; A role with the bank's turn follows each change of meaning, such as rotr14,
; and the function ends with its value marker.

; ---- Steps ------------------------------------------------------------------

; A function of the word in BANK starts.
.macro operand bank
    note operand, \bank, \bank\()_turn
.endm

.macro duplicate to, from
    note copy, \to, \from, \from\()_turn
    copy \to, \from, copy
.endm

.macro rotate_left bank, bits
    note rotate_left, \bank, \bits
    rotate_bits_left \bank, \bits
.endm

; A further rotation of the same word says "again", which saves a cycle.
.macro rotate_right bank, bits, again
    note rotate_right, \bank, \bits
    rotate_bits_right \bank, \bits, \again
.endm

; Rotates right by BYTES bytes without any instruction. BANK is then NAME.
.macro rename bank, bytes, name
    set_turn \bank, \bank\()_turn+\bytes
    note rename, \bank, \bytes, \bank\()_turn
    holds \bank, \name
.endm

; Turns a right rotation by BITS into a shift. The top byte must be in r16-r31.
.macro mask bank, bits, name
    note mask, \bank, \bits
    andi \bank\()_7, 0xff >> \bits
    holds \bank, \name
.endm

; TO ^= FROM, and TO is then NAME.
.macro xor_into to, from, name
    note xor, \to, \from, (\from\()_turn-\to\()_turn)&7
    holds \to, \name
    xor_word \to, \from
.endm

; ---- Functions: OUT = f(IN), and IN is lost ---------------------------------

; Σ0(x) = ROTR 28 ^ ROTR 34 ^ ROTR 39
.macro big_sigma0 out, in
    operand \in
    duplicate \out, \in
    rotate_left \out, 1
    rename \out, 5, rotr39      ; 40 - 1
    rotate_right \in, 2
    rename \in, 4, rotr34       ; 32 + 2
    xor_into \out, \in, big_sigma0
    rotate_right \in, 2, again
    rename \in, 7, rotr28       ; 34 + 2 - 8
    xor_into \out, \in, big_sigma0
    result \out, big_sigma0
.endm

; Σ1(x) = ROTR 14 ^ ROTR 18 ^ ROTR 41
.macro big_sigma1 out, in
    operand \in
    duplicate \out, \in
    rotate_left \out, 2
    rename \out, 2, rotr14      ; 16 - 2
    rotate_right \in, 1
    rename \in, 5, rotr41       ; 40 + 1
    xor_into \out, \in, big_sigma1
    rotate_right \in, 1, again
    rename \in, 5, rotr18       ; 41 + 1 - 24
    xor_into \out, \in, big_sigma1
    result \out, big_sigma1
.endm

; σ0(x) = ROTR 1 ^ ROTR 8 ^ SHR 7
.macro sigma0 out, in
    operand \in
    duplicate \out, \in
    rotate_left \out, 1
    rename \out, 1, rotr7       ; 8 - 1
    mask \out, 7, shr7
    rename \in, 1, rotr8
    xor_into \out, \in, sigma0
    rotate_right \in, 1
    rename \in, 7, rotr1        ; 8 + 1 - 8
    xor_into \out, \in, sigma0
    result \out, sigma0
.endm

; σ1(x) = ROTR 19 ^ ROTR 61 ^ SHR 6
.macro sigma1 out, in
    operand \in
    rotate_left \in, 2
    rename \in, 1, rotr6        ; 8 - 2
    duplicate \out, \in
    mask \out, 6, shr6
    rotate_left \in, 1
    rename \in, 7, rotr61       ; 6 - 1 + 56
    xor_into \out, \in, sigma1
    rotate_left \in, 2
    rename \in, 3, rotr19       ; 61 - 2 - 40
    xor_into \out, \in, sigma1
    result \out, sigma1
.endm
