; block: expands the state and the message to six inputs, and permutes them in
; two layers. Sums are XOR.
;
;   h = Q0(P0(W0) + P1(W1) + P2(W2))
;     + Q1(P3(W3) + P4(W4) + P5(W5))
;
; Each P is six of the debugger's rounds, and each Q three. All work in place,
; and the six inputs never exist at once. W0 to W2 are made in turn on the
; stack. After that, h and the message are free to serve as W3 to W5:
;
;   context   | h0  h1 | m0  m1 | m2  m3 |      stack   | W1, W2 | W0, sum |
;                 W3       W4       W5

HALF_BYTES  = 16
FRAME_BYTES = 2*STATE_BYTES
P_ROUNDS    = 6
Q_ROUNDS    = 3

K           = 18                ; r18-r21, the next constant, high byte first
HALVES_LEFT = 22                ; in this permutation, after the present one
PARTS       = 23
CONTEXT     = 24                ; r25:r24

; The halves of an input are sums of these parts.
H0 = 1 << 0
H1 = 1 << 1
M0 = 1 << 2
M1 = 1 << 3
M2 = 1 << 4
M3 = 1 << 5

; The state at Y = (the sum of FIRST, the sum of SECOND).
.macro expand first, second
    phase expand
    movw r26, r28
    ldi PARTS, \first
    rcall sum_parts
    ldi PARTS, \second
    rcall sum_parts
.endm

; Runs P on the state at Y, and adds the result to the state OFFSET bytes on.
.macro permute_into offset
    rcall permute_p
    movw r26, r28
    addi16 26, \offset
    rcall add_result
.endm

block:
    phase expand
    input_block Y, CONTEXT_PENDING, BLOCK_BYTES
    save 2, 17
    movw CONTEXT, r28
    in r28, SPL
    in r29, SPH
    addi16 28, -FRAME_BYTES
    set_stack_pointer 28
    ldi K, 0x07                 ; k[0]
    ldi K+1, 0xfc
    ldi K+2, 0x70
    ldi K+3, 0x3d
    set                         ; the counter's high word comes first

    adiw r28, 1+STATE_BYTES
    expand H0+M0+M1+M2+M3, H1+M0+M2
    rcall permute_p             ; P0
    sbiw r28, STATE_BYTES
    expand H0+H1+M0+M2+M3, H0+M1+M2
    permute_into STATE_BYTES    ; P1
    expand H0+H1+M0+M1+M2, H0+M0+M3
    permute_into STATE_BYTES    ; P2

    movw r28, CONTEXT
    adiw r28, CONTEXT_STATE
    rcall permute_p             ; P3
    adiw r28, STATE_BYTES
    permute_into -STATE_BYTES   ; P4
    adiw r28, STATE_BYTES
    permute_into -2*STATE_BYTES ; P5

    in r28, SPL
    in r29, SPH
    adiw r28, 1+STATE_BYTES
    rcall permute_q             ; Q0
    movw r28, CONTEXT
    adiw r28, CONTEXT_STATE
    rcall permute_q             ; Q1

    end_rounds
    phase add_results
    movw r26, r28
    in r28, SPL
    in r29, SPH
    adiw r28, 1+STATE_BYTES
    rcall add_result

    phase leave
    state_array x, r24, CONTEXT_STATE, 4, 8, big
    adiw r28, STATE_BYTES-1
    set_stack_pointer 28
    movw r28, CONTEXT
    restore 2, 17
    ret

; Stores at X, which moves on, the sum of the parts that PARTS names.
sum_parts:
    movw r30, CONTEXT
    adiw r30, CONTEXT_STATE
    ldi r22, HALF_BYTES
1:  st X+, r1
    dec r22
    brne 1b
2:  lsr PARTS
    brcc 3f
    sbiw r26, HALF_BYTES
    ldi r22, HALF_BYTES
    rcall add_from_z
    cpse PARTS, r1
    rjmp 2b
    ret
3:  adiw r30, HALF_BYTES
    rjmp 2b

; The state at X += the state at Y. add_from_z adds r22 bytes, from Z.
add_result:
    phase add_results
    movw r30, r28
    ldi r22, STATE_BYTES
add_from_z:
    ld r0, X
    ld AES, Z+
    eor r0, AES
    st X+, r0
    dec r22
    brne add_from_z
    ret
