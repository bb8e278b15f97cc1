; The chain as a loop: the rest of θ, then ρ and π (FIPS 202, 3.2.1 to 3.2.3).
;
;   A[y, 2x+3y] = (A[x,y] ^ D[x]) <<< offset[x,y]
;
; One link's code serves all 24, so the banks cannot take turns: a lane is
; picked up in BANK1 and carried in BANK0. Its whole bytes still cost only the
; branches that choose a copy and a store:
;
;   SRAM --load--> BANK1 --copy--> BANK0 --rotate--> BANK0 --store--> SRAM
;         ^ D[x]       0, 2, 4 or 6 bytes  up to 4 bits   0 or 1 byte

TURN = 24                       ; the link's first byte
BITS = 25                       ; bits still to rotate

; BANK0 = BANK1 rotated left by an even number of BYTES.
.macro carry_turned bytes
  .irp i, 0, 2, 4, 6
    movw BANK0+(\i+\bytes)%8, BANK1+\i
  .endr
.endm

; θ has left D[0] in BANK0, and Z at D.
    phase chain
    point_at_state
    xor_at BANK0, Y+0           ; (0,0) neither turns nor moves
    store Y+0, BANK0
    load BANK1, Y+LANE, picked_up
    xor_at BANK1, Z+LANE        ; A[1,0] ^ D[1]
    point_to_table links
    role turn, TURN, 1
    role bits_left, BITS, 1

next_link:
    read_table TURN
    holds BANK0, carried
    sbrc TURN, FOUR_BYTES
    rjmp 4f
    sbrc TURN, TWO_BYTES
    rjmp 2f
    carry_turned 0
    rjmp turn_bits
2:  carry_turned 2
    rjmp turn_bits
4:  sbrc TURN, TWO_BYTES
    rjmp 6f
    carry_turned 4
    rjmp turn_bits
6:  carry_turned 6

turn_bits:
    mov BITS, TURN
    andi BITS, BITS_MASK
    breq pick_up
    sbrs TURN, RIGHT
    rjmp 2f
    mov r0, BANK0               ; the bits that will come round
1:  rotate_bits_right BANK0, 1, again
    dec BITS
    brne 1b
    rjmp pick_up
2:  rotate_bits_left BANK0, 1
    dec BITS
    brne 2b

; The lane that lies at the destination is the next link's. The last link picks
; up (1,0) again, for nothing: a test in every link would cost more.
pick_up:
    read_table r28
    clr r29
    add r28, STATE
    adc r29, STATE+1            ; Y = the destination
    read_table r26
    clr r27
    addi16 26, theta_effects    ; X = its D[x]
    load BANK1, Y+0, picked_up
    xor_next BANK1, X

    sbrc TURN, ONE_BYTE
    rjmp 1f
    store Y+0, BANK0
    sbrs TURN, LAST_LINK
    rjmp next_link
    rjmp chain_done
1:  rotl BANK0, 8               ; only renames the registers
    store Y+0, BANK0
    sbrs TURN, LAST_LINK
    rjmp next_link
chain_done:
