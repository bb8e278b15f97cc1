; One round, entered with TERM = W[t] + K[t]. It loads b and d, and stores a.

; t1 = h + W[t] + K[t]
;    + Ch(e, f, g) + Σ1(e)
    set_turn TERM, 0
    holds VAR_H, t1
    add_word VAR_H, TERM
    phase ch
    ch_of_banks TERM, VAR_E, VAR_F, VAR_G
    add_word VAR_H, TERM
    phase big_sigma1
    big_sigma1_keeping TERM, VAR_E
    add_word VAR_H, TERM
    result VAR_H, t1

; The next a = t1 + Σ0(a)
;            + Maj(a, b, c)
    phase big_sigma0
    big_sigma0_keeping TERM, VAR_A
    holds TERM, sum
    add_word TERM, VAR_H
    phase maj
    maj_and_a_xor_b B_XOR_C, VAR_A, ring+at_b
    holds B_XOR_C, new_a
    add_word B_XOR_C, TERM
    result B_XOR_C, new_a

; The next e = d + t1
    phase store
    holds VAR_H, new_e
    add_fixed VAR_H, ring+at_d
    result VAR_H, new_e
    store_fixed ring+at_d, B_XOR_C
    ret
