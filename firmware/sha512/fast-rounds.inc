; The fast core's rounds, in pairs.
;
; A round has an e side, Σ1 and Ch, and an a side, Σ0 and Maj. Even rounds do
; the e side first and odd rounds last, so each side runs twice in a row:
;
;   | e side  a side | a side  e side | e side  a side | ...
;      even round        odd round        even round
;
; The second run finds its newest word still in registers. And since Maj and Ch
; share two of their three words with the next round, the first run works them
; out for both rounds from one set of loads.
;
; WORD r2-r9   TERM r10-r17   SUM r18-r25   Y variables   X, Z half of a or e

; ---- An even round ----------------------------------------------------------
;
; SUM = Ch(e, f, g) + K[t]   TERM = e   X, Z = half of a

even_round:
    set_turn SUM, 0
    set_turn TERM, E_TURN

; t1 = Ch(e, f, g) + K[t] + h
;    + W[t] + Σ1(e)
    add_next SUM, Y             ; h, and Y takes its step
    variable_order g, f, e, d, c, b, a, w
    add_w SUM
    phase big_sigma1
    big_sigma1 WORD, TERM
    phase t1
    add_word SUM, WORD
    result SUM, t1

; The next e = d + t1
    phase store
    load_kept WORD, a
    add_to_d_and_keep SUM

; The next a = t1 + Σ0(a)
;            + Maj(a, b, c)
    phase big_sigma0
    big_sigma0_keeping TERM, WORD
    phase maj
    holds SUM, new_a
    add_word SUM, TERM
    prepare_maj WORD, TERM
    add_maj SUM, WORD, TERM
    result SUM, new_a
    next_maj WORD, TERM, SUM
    phase store
    store_variable w, SUM

; ---- An odd round, as far as its constant -----------------------------------
;
; SUM = a   WORD = Maj(a, b, c)   X, Z = half of e

    variable_order h, g, f, e, d, c, b, a
    round
    mark_variables
    holds SUM, a
    holds WORD, maj

; t2 = Maj(a, b, c) + Σ0(a)
    phase big_sigma0
    big_sigma0 TERM, SUM
    phase t2
    result WORD, maj
    add_word WORD, TERM
    result WORD, t2

    phase t1
    load_kept SUM, e
    phase big_sigma1
    big_sigma1 TERM, SUM
    phase t1
    load_next SUM, Y, h         ; Y takes its step
    variable_order g, f, e, d, c, b, a, w
    ret

; ---- The rest of the odd round ----------------------------------------------
;
; SUM = h + K[t]   TERM = Σ1(e)   WORD = t2
;
; The next Ch needs each byte of the next e at once, and there is only one
; carry. So Ch is added last, and the next a comes from the next e.

odd_round_end:
    add_w SUM
    holds TERM, new_e
    add_word TERM, SUM
    load_variable SUM, d
    add_word TERM, SUM
    holds WORD, new_a
    subtract_word WORD, SUM

; The next e = d + t1
    phase ch
    add_ch_and_next TERM, SUM
    result TERM, new_e

; The next a = t2 - d + the next e
    phase store
    store_variable d, TERM
    add_word WORD, TERM
    result WORD, new_a
    store_variable w, WORD

; WORD = a   TERM = e   SUM = Ch(e, f, g)
    variable_order h, g, f, e, d, c, b, a
    mark_variables
    ret
