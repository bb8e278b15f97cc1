; One link of a schedule chain: TERM goes from W[t-2] to W[t].
;
; W[t] = σ1(W[t-2]) + W[t-16]
;      + σ0(W[t-15]) + W[t-7]

    note taps, 28               ; Y is at W[t-16]
    phase sigma1
    sigma1 SUM, TERM
    phase schedule
    add_next SUM, Y
    load_next WORD, Y, w_15, W_15_TURN
    phase sigma0
    sigma0 TERM, WORD
    phase schedule
    holds TERM, w
    add_word TERM, SUM
    add_at TERM, Y+7*8          ; W[t-7]
    result TERM, w
