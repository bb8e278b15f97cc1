; What the fast core builds its rounds from.

; Σ1 leaves its result at this turn, and that bank becomes the next e.
E_TURN = 2

; TO -= FROM
.macro subtract_word to, from
    sub \to\()_0, \from\()_0
  .irp i, 1, 2, 3, 4, 5, 6, 7
    sbc \to\()_\i, \from\()_\i
  .endr
.endm

; SUM += W[t], which lies just above a.
.macro add_w sum
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd r0, Y+at_w+\i
    value_byte w, \i, 0
    add_byte \i, \sum\()_\i, r0
  .endr
.endm

; SUM += K[t], and on with round t. The chip cannot add an immediate, so this
; subtracts -K[t]. The note has K[t]'s halves, which no register ever holds.
    .set .Lodd_round, 0
.macro constant high, low
  .if !.Lodd_round
    round
    phase t1
    keep_half WORD, a
    value ch, SUM
    role t1, SUM
  .endif
    note k, \high, \low
    subi SUM, (-\low) & 0xff
  .irp i, 1, 2, 3
    sbci SUM+\i, ((-\low) >> (8*\i)) & 0xff
  .endr
  .irp i, 0, 1, 2, 3            ; no low half is zero, so all of them borrow
    sbci SUM+4+\i, ((~\high) >> (8*\i)) & 0xff
  .endr
  .if .Lodd_round
    rcall odd_round_end
  .else
    rcall even_round
  .endif
    .set .Lodd_round, !.Lodd_round
.endm

; OUT = Σ0(IN), and IN stays. Nesting the rotations pays for one more bit than
; big_sigma0 does, which is cheaper than loading a again for Maj.
;
; Σ0(x) = ROTR 39 (x ^ ROTL 11 (x ^ ROTR 6 x))
.macro big_sigma0_keeping out, in
    operand \in
    duplicate \out, \in
    rotate_left \out, 2
    rename \out, 1, rotr6       ; 8 - 2
    xor_into \out, \in, big_sigma0
    rotate_left \out, 3
    rename \out, 7, big_sigma0  ; 56 - 3, which is 11 to the left
    xor_into \out, \in, big_sigma0
    rotate_left \out, 1
    rename \out, 5, big_sigma0  ; 40 - 1
    result \out, big_sigma0
.endm

; ---- Half a word in X and Z -------------------------------------------------
;
; Three banks and Y leave four registers besides r0 and r1. They carry the low
; half of a new variable to the next round, which saves four loads.

KEPT_0 = 26
KEPT_1 = 27
KEPT_2 = 30
KEPT_3 = 31

.macro keeps name
    role \name\()_bytes_0_1, KEPT_0, 2
    role \name\()_bytes_2_3, KEPT_2, 2
.endm

.macro keep_half bank, name
    keeps \name
    movw KEPT_0, \bank\()_0
    movw KEPT_2, \bank\()_2
.endm

.macro load_kept bank, variable
    set_turn \bank, 0
    holds \bank, \variable
    movw \bank\()_0, KEPT_0
    movw \bank\()_2, KEPT_2
  .irp i, 4, 5, 6, 7
    ldd \bank\()_\i, Y+at_\variable+\i
  .endr
.endm

.macro add_byte_to_d index, from, through
    ldd \through, Y+at_d+\index
    add_byte \index, \through, \from
    value_byte new_e, \index, \through
    std Y+at_d+\index, \through
.endm

; d += T1 where it lies, which makes it the next e.
.macro add_to_d_and_keep t1
    keeps e
  .irp i, 0, 1, 2, 3
    add_byte_to_d \i, \t1\()_\i, KEPT_\i
  .endr
  .irp i, 4, 5, 6, 7
    add_byte_to_d \i, \t1\()_\i, 0
  .endr
.endm

; ---- Maj for two rounds -----------------------------------------------------
;
; Maj(a, b, x) = (x & (a | b)) | (a & b), where x is c in this round and the
; new a in the next.

; EITHER = a | b and BOTH = a & b, from a in EITHER.
.macro prepare_maj either, both
    copy \both, \either
    holds \either, a_or_b
    holds \both, a_and_b
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd r0, Y+at_b+\i
    or \either\()_\i, r0
    and \both\()_\i, r0
  .endr
.endm

.macro add_maj sum, either, both
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd r0, Y+at_c+\i
    and r0, \either\()_\i
    or r0, \both\()_\i
    value_byte maj, \i, 0
    add_byte \i, \sum\()_\i, r0
  .endr
.endm

; EITHER = the next round's Maj.
.macro next_maj either, both, new_a
    holds \either, next_maj
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    and \either\()_\i, \new_a\()_\i
    or \either\()_\i, \both\()_\i
  .endr
.endm

; ---- Ch for two rounds ------------------------------------------------------
;
; Ch(e, f, g)     = ((g ^ f) | e) ^ (e ^ f)
; Ch(new e, e, f) = (new e & (e ^ f)) ^ f

.macro ch_bytes index, sum, next, e
    ldd \next, Y+at_f+\index
    ldd r0, Y+at_g+\index
    eor r0, \next
    or r0, \e
    eor \e, \next
    eor r0, \e
    value_byte ch, \index, 0
    add_byte \index, \sum, r0
    and \e, \sum
    eor \next, \e
.endm

; SUM += Ch(e, f, g), which completes the new e. NEXT = the next round's Ch.
.macro add_ch_and_next sum, next
    holds \next, next_ch
    role scratch, KEPT_0, 2
    role scratch, KEPT_2, 2
  .irp i, 0, 1, 2, 3
    ch_bytes \i, \sum\()_\i, \next\()_\i, KEPT_\i
  .endr
  .irp i, 4, 5, 6, 7
    ldd KEPT_0, Y+at_e+\i
    ch_bytes \i, \sum\()_\i, \next\()_\i, KEPT_0
  .endr
.endm

; ---- Into and out of the rounds ---------------------------------------------

; Copies the word of the state at X to its variable, through BANK.
.macro start_variable variable, bank, turn=0
    load_next \bank, X, \variable, \turn
    store_variable \variable, \bank
.endm

; The same for g, and on the way F becomes g ^ (E & (F ^ g)): the first Ch.
.macro start_g_and_ch f, e
    holds \f, next_ch
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld r0, X+
    std Y+at_g+\i, r0
    eor \f\()_\i, r0
    and \f\()_\i, \e\()_\i
    eor \f\()_\i, r0
  .endr
.endm

; No bank is left for h.
.macro start_h
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld r0, X+
    std Y+at_h+\i, r0
  .endr
.endm

; Adds BANK to the word of the state at Z, which moves on.
.macro add_to_state bank
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld r0, Z
    add_byte \i, r0, \bank\()_\i
    st Z+, r0
  .endr
.endm
