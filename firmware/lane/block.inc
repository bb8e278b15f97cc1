; block: expands the state and the message to six inputs, and permutes them in
; two layers. Sums are XOR.
;
;   void block(context *ctx, const uint8_t data[64]);
;
;   h = Q0(P0(W0) + P1(W1) + P2(W2))
;     + Q1(P3(W3) + P4(W4) + P5(W5))
;
; Each P is six of the debugger's rounds, and each Q three. W3 to W5 are the
; state and the message's halves, which the permutations read where they lie.

HALF_BYTES = 16
P_ROUNDS   = 6
Q_ROUNDS   = 3

K           = 18                ; r18-r21, the next constant, high byte first
HALVES_LEFT = 22                ; in this permutation, after the present one
WHICH_WORD  = 23                ; bit 2 picks the counter's word
TARGET      = 24                ; r25:r24

    .section .bss
w0: .skip STATE_BYTES           ; then the result of every other round
w1: .skip STATE_BYTES           ; then Q1's input
w2: .skip STATE_BYTES
between:                        ; the result of the remaining rounds
    .skip STATE_BYTES
q0_input:
    .skip STATE_BYTES
counter:
    .skip 8
q1_input = w1

    .text
    region W0, fixed, w0, STATE_BYTES
    region W1, fixed, w1, STATE_BYTES
    region W2, fixed, w2, STATE_BYTES
    region between_rounds, fixed, between, STATE_BYTES
    region Q0_input, fixed, q0_input, STATE_BYTES
    region counter, fixed, counter, 8

; One byte from each 16-byte part of the state and the message.
H0 = 2
H1 = 3
M0 = 4
M1 = 5
M2 = 6
M3 = 7

; Stores the registers 16 bytes apart from X on, and moves X on by one.
.macro store_spread registers:vararg
    .set .Lmoved, 0
  .irp register, \registers
   .if .Lmoved > 0
    subi r26, lo8(-(HALF_BYTES))
   .endif
    st X, \register
    .set .Lmoved, .Lmoved + HALF_BYTES
  .endr
    subi r26, .Lmoved-HALF_BYTES-1
.endm

; TARGET = or += a permutation of the state at Y.
.macro permute rounds, how
    ldi HALVES_LEFT, 2*\rounds-1
    rcall permute_and_\how
.endm

block:
    phase expand
    input_block r22, 0, BLOCK_BYTES
    save 2, 17
    save 28, 29
    movw r28, r24
    ldi16 26, counter
    rcall bit_count
    save 24, 25                 ; the state, for the Qs
    save 22, 23                 ; the message, for P5
    save 22, 25                 ; both, for P3 and P4

    movw r28, r22
    movw r30, r24
    ldi16 26, w0
1:  ldd H1, Z+HALF_BYTES
    ld H0, Z+
    ldd M3, Y+3*HALF_BYTES
    ldd M2, Y+2*HALF_BYTES
    ldd M1, Y+HALF_BYTES
    ld M0, Y+
    add_bytes H1, M0, M2        ; h1+m0+m2
    add_bytes M0, H0, M3        ; h0+m0+m3
    add_bytes M2, M1
    add_bytes M3, H0, H1        ; h0+h1+m0+m2+m3
    add_bytes M1, H0, H1        ; h0+h1+m0+m1+m2
    add_bytes H0, M2            ; h0+m1+m2
    add_bytes M2, M0            ; h0+m0+m1+m2+m3
    store_spread M2, H1, M3, H0, M1, M0
    cpi r26, lo8(w0+HALF_BYTES)
    brne 1b

    ldi K, 0x07                 ; k[0]
    ldi K+1, 0xfc
    ldi K+2, 0x70
    ldi K+3, 0x3d
    ldi WHICH_WORD, 0

    ldi16 TARGET, q0_input
    ldi16 28, w0
    permute P_ROUNDS, store     ; P0
    ldi16 28, w1
    permute P_ROUNDS, add       ; P1
    ldi16 28, w2
    permute P_ROUNDS, add       ; P2

    ldi16 TARGET, q1_input
    restore 28, 29              ; the state
    permute P_ROUNDS, store     ; P3
    restore 28, 29              ; the message
    permute P_ROUNDS, add       ; P4
    restore 28, 29
    adiw r28, STATE_BYTES       ; its second half
    permute P_ROUNDS, add       ; P5

    restore TARGET, TARGET+1    ; the state
    ldi16 28, q0_input
    permute Q_ROUNDS, store     ; Q0
    ldi16 28, q1_input
    permute Q_ROUNDS, add       ; Q1

    end_rounds
    phase leave
    state_array x, r24, 0, 4, 8, big
    restore 28, 29
    restore 2, 17
    ret
