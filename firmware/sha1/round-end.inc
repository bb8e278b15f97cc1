; What all rounds share. E holds e + f(b, c, d) + K, and b is used up.

    phase add
    load_below TERM, X, w
    result TERM, w
    add_word VAR_E, TERM

; ROTL 30 is two bits to the right, and ROTL 5 one bit and a free byte further.
; So the c of the round after next falls out on the way.
    phase rotate
    copy VAR_B, VAR_A, b
    rotl VAR_A, 30
    copy TERM, VAR_A, rotl30
    rotr VAR_A, 30-5, again
    result VAR_A, rotl5
    add_word VAR_E, VAR_A
    result VAR_E, new_a

    phase move
    copy VAR_A, VAR_E, a
    copy VAR_E, VAR_D, e
    copy VAR_D, VAR_C, d
    copy VAR_C, NEXT_C, c
    copy NEXT_C, TERM, next_c
