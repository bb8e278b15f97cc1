; f1: sixteen rounds, each of which makes Q[j] from the sixteen words before it.
;
; From j = 18 on, Q[j] takes Q[j-16], Q[j-14], ..., Q[j-4] unchanged, and so
; does Q[j+2] but for the first and the last. So that sum is kept, together with
; the constant K = j * K_STEP: NOW for this round and NEXT for the one after.
;
; Y Q[j-16]   r23:r22 M   OFFSET 4 * (j - 16)

K_STEP = 0x05555555
OFFSET = 24
    define_bank NEXT, 10
    define_bank NOW, 18

.macro load_immediate bank, constant
  .irp i, LOW_TO_HIGH
    ldi \bank\()_\i, ((\constant)>>(8*\i))&0xff
  .endr
.endm

; Points X to M[(j + AHEAD) mod 16].
.macro point_to_m ahead
    movw r26, r22
    mov SPARE, OFFSET
  .if \ahead
    subi SPARE, -4*\ahead
    andi SPARE, BLOCK_BYTES-1
  .endif
    add r26, SPARE
    adc r27, r1
.endm

; WORD = Q[j-BACK]
.macro load_q back
    load WORD, Y+4*(16-\back), Q
.endm

; SUM += Q[j-BACK] rotated left by BITS
.macro add_rotated back, bits
    load_q \back
    rotl WORD, \bits
    add_word SUM, WORD
.endm

    ldi16 28, Q
    load_immediate NOW, 17*K_STEP
    copy NEXT, NOW
    load_immediate NOW, 16*K_STEP
    clr OFFSET

; Q[j] = M[j] + M[j+3] - M[j+10] + K + ...
next_round:
    round
    state_array Q_window, Y, 0, 4, 16
    phase add_element
    holds NOW, kept_sum
    holds NEXT, next_kept_sum
    copy SUM, NOW, new_Q
    role M, 0, 1
    point_to_m 0
    add_next SUM, X
    point_to_m 3
    add_next SUM, X
    point_to_m 10
    subtract_next SUM, X
    role free, 0, 1
    add_immediate NOW, 2*K_STEP
    subtract_at NOW, Y+0
    cpi OFFSET, 4*2
    brsh expand2

; ... + s1(Q[j-16]) + s2(Q[j-15])
;     + s3(Q[j-14]) + s0(Q[j-13]) + ...
    phase expand1
    ldi r26, 4
1:  load_next WORD, Y, Q
    add_word NOW, WORD
    rcall add_s1
    load_next WORD, Y, Q
    rcall add_s2
    load_next WORD, Y, Q
    add_word NOW, WORD
    rcall add_s3
    load_next WORD, Y, Q
    rcall add_s0
    dec r26
    brne 1b
    addi16 28, -4*16
    rjmp store_new_q

; ... + seven words rotated
;     + s5(Q[j-2]) + s4(Q[j-1])
expand2:
    phase expand2
    add_rotated 15, 3
    add_rotated 13, 7
    add_rotated 11, 13
    add_rotated 9, 16
    add_rotated 7, 19
    add_rotated 5, 23
    add_rotated 3, 27
    load_q 2
    add_word NOW, WORD
    add_x_xor_shifted 2
    load_q 1
    add_x_xor_shifted 1

store_new_q:
    phase store
    result SUM, new_Q
    adiw r28, 4
    store Y+4*15, SUM
    copy TERM, NOW
    copy NOW, NEXT, kept_sum
    copy NEXT, TERM, next_kept_sum
    subi OFFSET, -4
    cpi OFFSET, 4*16
    breq rounds_done
    rjmp next_round

rounds_done:
    end_rounds
    state_array Q_window, Y, 0, 4, 16
