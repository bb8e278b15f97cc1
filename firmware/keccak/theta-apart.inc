; The second half of θ as a step of its own: A[x,y] ^= D[x].
;
; These are the two passes that the chain saves. Going by columns has one thing
; in its favour: D[x] is loaded once for five lanes.

.macro theta_lane offset
    load BANK0, Y+\offset
    xor_word BANK0, BANK1
    store Y+\offset, BANK0
.endm

    phase theta
    role lane, BANK0
    role effect, BANK1
    point_at_state
    ldi r24, 5
next_column:
    load BANK1, Z+0             ; D[x]
    theta_lane 0                ; A[x,0]
    theta_lane ROW              ; A[x,1]
    addi16 28, 2*ROW
    theta_lane 0                ; A[x,2]
    theta_lane ROW              ; A[x,3]
    addi16 28, 2*ROW
    theta_lane 0                ; A[x,4]
    addi16 28, LANE-4*ROW       ; the next column
    adiw r30, LANE
    dec r24
    breq 1f
    rjmp next_column
1:
