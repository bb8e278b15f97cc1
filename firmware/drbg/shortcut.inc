; Kim, Youn and Seo's shortcut for Hash_df, in its correct form.
;
; Hash_df's hashes differ only in their first byte, the counter, which lies in
; lane (0,0). θ, ρ and π are linear, so after them the states of round 0 differ
; by a constant, whatever the rest of the input is. θ spreads a change d so:
;
;        x = 0   1   2   3   4
;   y = 0    d   d   .   .   d<<<1
;   y = 1    .   d   .   .   d<<<1       11 lanes differ,
;   y = 2    .   d   .   .   d<<<1       14 are equal
;   y = 3    .   d   .   .   d<<<1
;   y = 4    .   d   .   .   d<<<1
;
; The hash with counter 1 keeps its state. The others copy it, XOR the constant
; in, and join round 0 at χ. Later blocks of a long input run as usual.

CHANGE = 24                     ; d, the counter ^ 1

    .section .bss
first_round:
    .skip STATE_BYTES
df_counter:                     ; 0 once the first block has begun
    .skip 1

    .text
    region first_round, fixed, first_round, STATE_BYTES, LANE
    region df_counter, fixed, df_counter, 1

; Starts a hash, and returns how many of its first bytes need not be passed.
;
;   uint8_t CORE_start(CORE_ctx *ctx, uint8_t counter);
;
; From counter 2 on, the first block is known. The sponge is told that it lacks
; one byte only, so the next byte, or else final, calls block.

function start
    sts df_counter, r22
    cpi r22, 2
    brsh 1f
    call init
    clr r24
    ret
1:  movw r30, r24
    addi16 30, POSITION
    ldi r24, BLOCK_BYTES-1
    st Z, r24
    ret

; Copies 25 lanes from X to Z.
copy_lanes:
    ldi r18, 10
1:
  .rept STATE_BYTES/10
    ld r0, X+
    st Z+, r0
  .endr
    dec r18
    brne 1b
    ret

; block comes here before round 0. The T flag asks for keep_first_round.
choose_first_round:
    lds CHANGE, df_counter
    sts df_counter, r1
    cpi CHANGE, 2
    brsh reuse_first_round
    bst CHANGE, 0
    jmp next_round

keep_first_round:
    phase keep
    clt
    movw r26, STATE
    ldi16 30, first_round
    rjmp copy_lanes

.macro xor_byte index, register
    ldd r18, Y+(\index)%LANE
    eor r18, \register
    std Y+(\index)%LANE, r18
.endm

; XORs d <<< TURN into lane (x,y), at its place after π. d has two bits, so it
; reaches a second byte only from bit 7.
.macro flip x, y, turn
    point_at (\y+5*((2*\x+3*\y)%5))
    ldi r18, 1 << ((\turn)%8)
    mul CHANGE, r18
    xor_byte (\turn)/8, r0
  .if (\turn)%8 == 7
    xor_byte (\turn)/8+1, r1
  .endif
.endm

reuse_first_round:
    round
    phase reuse
    clt
    ldi16 26, first_round
    movw r30, STATE
    rcall copy_lanes
    ldi r18, 1
    eor CHANGE, r18
    role counter_change, CHANGE, 1
    point_at_state
;        x,y   ρ
    flip 0,0,  0                ; the counter itself
    flip 1,0,  1                ; D[1] has C[0]
    flip 1,1, 44
    flip 1,2, 10
    flip 1,3, 45
    flip 1,4,  2
    flip 4,0, 27+1              ; D[4] has C[0] <<< 1
    flip 4,1, 20+1
    flip 4,2, 39+1
    flip 4,3,  8+1
    flip 4,4, 14+1
    clr r1                      ; MUL has used it
    jmp after_pi
