; permute_p and permute_q: ten rounds on the matrix at Y, which stays as it is
; unless it is upper_matrix. The result is in upper_matrix, with Y at it.
;
; A round reads one matrix and writes another, so each byte is loaded and stored
; once. Columns go in pairs, which share a call and two changes of table.
;
; T r0-r7   LEFT r8-r15   RIGHT r16-r23   X tables   Y old matrix   Z new one

#include "columns.inc"

ROUNDS = 10

.macro mark_matrix
    state_array column, Y, 0, 8, 8, big
.endm

; Y = the matrix just written, and Z = the other one.
.macro exchange_matrices
    phase next_round
    movw r28, r30
    subi r28, STATE_BYTES
    andi r30, 2*STATE_BYTES-1
    mark_matrix
.endm

permute_q:
    set
    rjmp 1f
permute_p:
    clt
1:  save 2, 17
    ldi16 30, lower_matrix
    role constant, CONSTANT, 1
    ldi CONSTANT, 0
#ifdef TWEAKED
    brtc round_of_p             ; T is set for Q
    rjmp start_q

round_of_p:
    round
    mark_matrix
    note shift_by_loads, 8
    gather LEFT, p, 0
    gather RIGHT, p, 1
    rcall mix_bytes
    gather LEFT, p, 2
    gather RIGHT, p, 3
    rcall mix_bytes
    gather LEFT, p, 4
    gather RIGHT, p, 5
    rcall mix_bytes
    gather LEFT, p, 6
    gather RIGHT, p, 7
    rcall mix_bytes
    exchange_matrices
    inc CONSTANT
    cpi CONSTANT, ROUNDS
    breq 2f
    rjmp round_of_p
2:  rjmp leave_permutation

; Row 7 is shifted by 6, so its first byte comes from column 6.
start_q:
    ldi CONSTANT, 0xff-0x60
round_of_q:
    round
    mark_matrix
    note shift_by_loads, 8
    gather LEFT, q, 0
    gather RIGHT, q, 1
    rcall mix_bytes
    gather LEFT, q, 2
    gather RIGHT, q, 3
    rcall mix_bytes
    gather LEFT, q, 4
    gather RIGHT, q, 5
    rcall mix_bytes
    gather LEFT, q, 6
    gather RIGHT, q, 7
    rcall mix_bytes
    exchange_matrices
    dec CONSTANT
    cpi CONSTANT, 0xff-0x60-ROUNDS
    breq leave_permutation
    rjmp round_of_q
#else

; P and Q differ in their constants alone.
next_round:
    round
    mark_matrix
    note shift_by_loads, 8
    gather LEFT, either, 0
    gather RIGHT, either, 1
    rcall mix_bytes
    gather LEFT, either, 2
    gather RIGHT, either, 3
    rcall mix_bytes
    gather LEFT, either, 4
    gather RIGHT, either, 5
    rcall mix_bytes
    gather LEFT, either, 6
    gather RIGHT, either, 7
    rcall mix_bytes
    exchange_matrices
    inc CONSTANT
    cpi CONSTANT, ROUNDS
    breq leave_permutation
    rjmp next_round
#endif

leave_permutation:
    clr r1
    restore 2, 17
    ret

; Mixes both columns, and stores them at Z.
mix_bytes:
    phase mix_bytes
    use_table doubles
    make_t LEFT
    make_y LEFT
    store_b LEFT
    make_t RIGHT
    make_y RIGHT
    store_b RIGHT
    ret
