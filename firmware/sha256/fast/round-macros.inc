; What the fast core builds its rounds from.

TIMES_8  = 30                   ; factors that rotate by 3 and by 5 bits
TIMES_32 = 31

; ---- Where the variables are ------------------------------------------------

; Names the banks, and the places in the ring, as they are in round T.
.macro name_variables t
    define_bank VAR_A, 18+4*((\t)&1)
    define_bank B_XOR_C, 22-4*((\t)&1)
    .set at_a, 4*((0-(\t)) & 3)
    .set at_b, 4*((1-(\t)) & 3)
    .set at_c, 4*((2-(\t)) & 3)
    .set at_d, 4*((3-(\t)) & 3)
    define_bank VAR_E, 2+4*((0-(\t))&3)
    define_bank VAR_F, 2+4*((1-(\t))&3)
    define_bank VAR_G, 2+4*((2-(\t))&3)
    define_bank VAR_H, 2+4*((3-(\t))&3)
.endm

; Tells the debugger where they are.
.macro mark_variables
  .irp name, a, b, c, d
    state_words fixed, ring+at_\name, 4, \name
  .endr
    state_words fixed, VAR_E, 4, e
    state_words fixed, VAR_F, 4, f
    state_words fixed, VAR_G, 4, g
    state_words fixed, VAR_H, 4, h
    holds VAR_A, a
    holds B_XOR_C, b_xor_c
    holds VAR_E, e
    holds VAR_F, f
    holds VAR_G, g
    holds VAR_H, h
.endm

; ---- The word at a fixed address, which needs no pointer --------------------

.macro load_fixed bank, address, name
    set_turn \bank, 0
    holds \bank, \name
  .irp i, LOW_TO_HIGH
    lds \bank\()_\i, \address+\i
  .endr
.endm

.macro store_fixed address, bank
  .irp i, LOW_TO_HIGH
    sts \address+\i, \bank\()_\i
  .endr
.endm

.macro add_fixed bank, address
  .irp i, LOW_TO_HIGH
    lds r0, \address+\i
    on_byte \i, add, adc, \bank\()_\i, r0
  .endr
.endm

; Adds BANK to the word of the state at Z, which moves on.
.macro add_to_state bank
  .irp i, LOW_TO_HIGH
    ld r0, Z
    on_byte \i, add, adc, r0, \bank\()_\i
    st Z+, r0
  .endr
.endm

; ---- The functions, with one bank to work in --------------------------------
;
; Nested rotations leave x as it is. The innermost is three bits from a whole
; byte, and four multiplications do it, with the copy, in 14 cycles.

; OUT = Σ0(X) = ROTR 22 (x ^ ROTR 23 (x ^ ROTR 21 x))
.macro big_sigma0_keeping out, x
    holds \out, big_sigma0
    rotate_by_product \out, \x, TIMES_8
    clr r1
    rotr \out, 21+3
    xor_word \out, \x
    rotr \out, 23
    xor_word \out, \x
    rotr \out, 22
    result \out, big_sigma0
.endm

; OUT = Σ1(X) = ROTR 25 (x ^ ROTR 18 (x ^ ROTR 27 x)). Leaves r1 changed.
.macro big_sigma1_keeping out, x
    holds \out, big_sigma1
    rotate_by_product \out, \x, TIMES_32
    xor_word \out, \x           ; 5 to the left is 27 to the right
    rotr \out, 18
    xor_word \out, \x
    rotr \out, 25
    result \out, big_sigma1
.endm

; OUT = Ch(E, F, G) = g ^ (e & (f ^ g))
.macro ch_of_banks out, e, f, g
    copy \out, \f, ch
    xor_word \out, \g
    and_word \out, \e
    xor_word \out, \g
    result \out, ch
.endm

; B_C = Maj(a, b, c) = b ^ ((a ^ b) & (b ^ c)), with b at a fixed address.
; A becomes a ^ b, which is the next round's b ^ c.
.macro maj_and_a_xor_b b_c, a, b
    holds \a, a_xor_b
    holds \b_c, maj
  .irp i, LOW_TO_HIGH
    lds r0, \b+\i
    eor \a\()_\i, r0
    and \b_c\()_\i, \a\()_\i
    eor \b_c\()_\i, r0
  .endr
    result \b_c, maj
.endm

; ---- The start of a round: all that is its own ------------------------------

    .set .Lround, 0

.macro run_round copy, k
    round
    name_variables \copy
    mark_variables
    phase t1
    load_fixed TERM, w+4*.Lround, w_plus_k
    add_immediate TERM, \k
    rcall round_\copy
    .set .Lround, .Lround + 1
.endm

.macro constants k0, k1, k2, k3
    run_round 0, \k0
    run_round 1, \k1
    run_round 2, \k2
    run_round 3, \k3
.endm
