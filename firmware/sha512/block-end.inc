; How the looped cores leave a block: the state += a..h.

    end_rounds
    mark_variables
    phase add_state
    restore 30, 31              ; the state
    ldi r18, 8
1:  add_variable_to_state a              ; and, as Y moves up, b to h
    adiw r28, 8
    dec r18
    brne 1b

    restore 28, 29
    restore 2, 17
    ret
