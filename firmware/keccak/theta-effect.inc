; The first half of θ (FIPS 202, 3.2.1): what each column will be XORed with.

; C[x] = A[x,0] ^ A[x,1] ^ A[x,2] ^ A[x,3] ^ A[x,4]
;
; This is pass 1. A displacement reaches 63 bytes, so Y moves every two rows.
    phase theta_parity
    role parity, BANK0
    role unused, BANK1
    role columns_left, 24, 1
    point_at_state
    ldi16 30, parities
    ldi r24, 5
next_parity:
    load BANK0, Y+0             ; A[x,0]
    xor_at BANK0, Y+ROW         ; A[x,1]
    addi16 28, 2*ROW
    xor_at BANK0, Y+0           ; A[x,2]
    xor_at BANK0, Y+ROW         ; A[x,3]
    addi16 28, 2*ROW
    xor_at BANK0, Y+0           ; A[x,4]
    store Z+0, BANK0            ; C[x]
    addi16 28, LANE-4*ROW       ; the next column
    adiw r30, LANE
    dec r24
    breq 1f
    rjmp next_parity
1:

; D[x] = C[x-1] ^ (C[x+1] <<< 1)
;
; BANK holds C[x+1] already. OTHER is left with C[x-1], which is the C[x+1] of
; the column two before: in that order each C is loaded only once.
.macro theta_d x, bank, other
    role effect, \bank
    role parity, \other
    rotate_bits_left \bank, 1
    load \other, Y+LANE*((\x+4)%5)
    xor_word \bank, \other
    store Z+LANE*\x, \bank
.endm

    phase theta_d
    ldi16 28, parities          ; Z has reached D, which follows C
    theta_d 3, BANK0, BANK1     ; C[2] ^ (C[4] <<< 1)
    theta_d 1, BANK1, BANK0     ; C[0] ^ (C[2] <<< 1)
    theta_d 4, BANK0, BANK1     ; C[3] ^ (C[0] <<< 1)
    theta_d 2, BANK1, BANK0     ; C[1] ^ (C[3] <<< 1)
    theta_d 0, BANK0, BANK1     ; C[4] ^ (C[1] <<< 1)
