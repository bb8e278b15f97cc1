; f0: Q[j] = s(W[j]), where W[j] is a signed sum of five of the words M ^ H.
;
; Those words borrow the upper half of Q. Each Q[j] is also stored in H[j],
; where f2 can reach it with the pointer that writes the new H.
;
; X Q[j]   Y M ^ H   Z H[j]

.macro sum_of first, others:vararg
    load WORD, Y+4*\first, W
  .ifnb \others
   .irp i, \others
    add_at WORD, Y+4*\i
   .endr
  .endif
.endm

.macro minus words:vararg
  .irp i, \words
    subtract_at WORD, Y+4*\i
  .endr
.endm

.macro q_from s
    rcall add_\s
    rcall store_q
.endm

    phase f0
    movw r26, r22
    ldi16 28, Q+4*16
    movw r30, r24
1:  load_next WORD, X, M_xor_H
    xor_next WORD, Z
    store_next Y, WORD
    cpi r28, lo8(Q+4*32)
    brne 1b

    ldi16 26, Q
    ldi16 28, Q+4*16
    movw r30, r24
    clear SUM

    sum_of 5, 10, 13, 14        ; W[0]
    minus 7
    q_from s0

    sum_of 6, 11, 14            ; W[1]
    minus 8, 15
    q_from s1

    sum_of 0, 7, 9, 15          ; W[2]
    minus 12
    q_from s2

    sum_of 0, 8, 13             ; W[3]
    minus 1, 10
    q_from s3

    sum_of 1, 2, 9              ; W[4]
    minus 11, 14
    q_from s4

    sum_of 3, 10, 15            ; W[5]
    minus 2, 12
    q_from s0

    sum_of 4, 13                ; W[6]
    minus 0, 3, 11
    q_from s1

    sum_of 1                    ; W[7]
    minus 4, 5, 12, 14
    q_from s2

    sum_of 2, 13                ; W[8]
    minus 5, 6, 15
    q_from s3

    sum_of 0, 6, 14             ; W[9]
    minus 3, 7
    q_from s4

    sum_of 8, 15                ; W[10]
    minus 1, 4, 7
    q_from s0

    sum_of 8, 9                 ; W[11]
    minus 0, 2, 5
    q_from s1

    sum_of 1, 3, 10             ; W[12]
    minus 6, 9
    q_from s2

    sum_of 2, 4, 7, 10, 11      ; W[13]
    q_from s3

    sum_of 3, 8                 ; W[14]
    minus 5, 11, 12
    q_from s4

    sum_of 12, 13               ; W[15]
    minus 4, 6, 9
    q_from s0
