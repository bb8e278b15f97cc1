; One round (FIPS 180-4, 6.4.2), up to the two new variables. Where they go is
; all that sets the walk, rotate and unrolled cores apart.
;
; WORD r2-r9   SUM r10-r17   TERM r18-r25   X W[t]   Y a..h   Z K[t]

    round
    mark_variables

; The first 16 words of the schedule are the message.
    phase schedule
    compare16 26, w+BLOCK_BYTES
    brsh 1f
    load_next SUM, X, w
    rjmp 2f

; W[t] = W[t-16] + σ0(W[t-15])
;      + W[t-7] + σ1(W[t-2])
1:  addi16 26, -16*8
    note taps, 26               ; X is at W[t-16]
    load_next SUM, X, w
    load_next WORD, X, w_15
    phase sigma0
    sigma0 TERM, WORD
    phase schedule
    add_word SUM, TERM
    adiw r26, 7*8               ; to W[t-7]
    add_next SUM, X
    adiw r26, 4*8               ; to W[t-2]
    load_next WORD, X, w_2
    phase sigma1
    sigma1 TERM, WORD
    phase schedule
    add_word SUM, TERM
    adiw r26, 8                 ; to W[t]
    store_next X, SUM
2:  result SUM, w

; t1 = W[t] + K[t] + h
;    + Ch(e, f, g) + Σ1(e)
    phase ch
    load_variable WORD, e
    ch TERM, WORD
    phase t1
    holds SUM, t1
    add_next_constant SUM
    add_variable SUM, h
    add_word SUM, TERM
    phase big_sigma1
    big_sigma1 TERM, WORD
    phase t1
    add_word SUM, TERM
    result SUM, t1

; t2 = Σ0(a) + Maj(a, b, c)
    phase t2
    load_variable WORD, a
    phase big_sigma0
    big_sigma0 TERM, WORD
    phase maj
    maj WORD
    phase t2
    add_word TERM, WORD
    result TERM, t2

; The next e = d + t1
; The next a = t1 + t2
    phase store
    load_variable WORD, d
    add_word WORD, SUM
    result WORD, new_e
    add_word SUM, TERM
    result SUM, new_a
