; One word of the schedule, from SUM = W[t-16] + W[t-7].
;
; W[t] = SUM + σ1(W[t-2])
;            + σ0(W[t-15])

    phase sigma1
    sigma1 TERM, SECOND
    phase schedule
    holds SUM, w
    add_word SUM, TERM
    fetch_w_15 OLDEST
    fetch_w_6 SECOND
    add_word SECOND, OLDEST     ; the next SUM, before σ0 destroys W[t-15]
    phase sigma0
    sigma0_masking TERM, OLDEST
    phase schedule
    add_word SUM, TERM
    result SUM, w
    store Y+4*14, SUM
    name_words .Lt+1
