; How the looped cores enter a block: r25:r24 is the state, r23:r22 the data.

    phase load
    input_block r22, 0, BLOCK_BYTES
    save 2, 17
    save 28, 29
    save 24, 25                 ; for the end of the block

; W[0..15] = the message
    movw r26, r22
    ldi16 30, w
    ldi r18, 16
1:  copy_reversed X
    adiw r30, 8
    dec r18
    brne 1b

; a..h = the state, in the top 64 bytes of S
    movw r26, r24
    ldi16 30, S+S_BYTES-64
    movw r28, r30
    ldi r18, 8
2:  load_next WORD, X, state
    store_next Z, WORD
    dec r18
    brne 2b

    variable_order a, b, c, d, e, f, g, h
    ldi16 26, w
    point_to_table k
