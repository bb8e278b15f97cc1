; permute_p, permute_q: run P or Q in place on the state at Y, which they keep.
;
; A state is two AES states side by side, and one fills the registers. The first
; is stored where it was, and SwapColumns waits until the second is loaded:
;
;   before   | x0 x1 x2 x3 | x4 x5 x6 x7 |
;   after    | x0 x1 x4 x5 | x2 x3 x6 x7 |
;
; AES r2-r17   K r18-r21   Z the S-box   T flag: the counter's high word is next

#include "../constants.inc"

.macro add_counter_byte byte
    ld r0, -X                   ; the length has its low byte first
    eor AES+\byte, r0
.endm

; Exchanges a byte of x4 x5, in the registers, with that of x2 x3, at X.
.macro swap_column_byte byte
    ld r0, X
    st X+, AES+\byte
    mov AES+\byte, r0
.endm

permute_q:
    ldi HALVES_LEFT, 2*Q_ROUNDS
    rjmp next_round
permute_p:
    ldi HALVES_LEFT, 2*P_ROUNDS

next_round:
    round
    state_array x, Y, 0, 4, 8, big
    note shift_by_loads, 4
    phase sub_bytes
    role half, AES, 16
    dec HALVES_LEFT
next_half:
    phase sub_bytes
    sub_bytes_at_y
    phase mix_columns
    mix_column 0
    mix_column 1
    mix_column 2
    mix_column 3
    cpi HALVES_LEFT, 2
    brsh 1f
    rjmp swap_columns           ; the last round has no constants or counter

1:  phase add_constants
    add_constants
    sbrs HALVES_LEFT, 0
    rjmp swap_columns

; x3 += the counter's high word and, in the next round, its low word.
    phase add_counter
    movw r26, CONTEXT
    adiw r26, LENGTH_BYTES
    brts 2f
    sbiw r26, 4
    set
    rjmp 3f
2:  clt
3:  each_byte add_counter_byte, 12, 4

swap_columns:
    phase swap_columns
    sbrc HALVES_LEFT, 0
    rjmp 4f
    movw r26, r28
    sbiw r26, HALF_BYTES/2
    each_byte swap_column_byte, 0, 8
4:  each_byte store_to_y
    sbrs HALVES_LEFT, 0
    rjmp round_done
    dec HALVES_LEFT
    rjmp next_half

round_done:
    sbiw r28, STATE_BYTES
    cpse HALVES_LEFT, r1
    rjmp next_round
    ret
