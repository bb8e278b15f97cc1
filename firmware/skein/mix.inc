; The pieces of a Threefish round.
;
; A round reads its four pairs in order from one copy of v, and writes each word
; to its permuted place in the other copy. So the permutation costs nothing, and
; all pairs can share the code that loads and adds them.
;
; EVEN r2-r9   ODD r10-r17   X old v   Y new v   Z the even word's place

    define_bank EVEN, 2
    define_bank ODD, 10
KEY     = 18                    ; points to the next key word
TWEAK   = 20                    ; points to t[s mod 3]
MESSAGE = 22
SUBKEY  = 24                    ; s

load_and_add:
    load_next EVEN, X, even
    load_next ODD, X, odd
add_pair:
    add_word EVEN, ODD
    store_next Z, EVEN
    ret

; The bits of a rotation that are not whole bytes. Each entry falls through.
odd_left_4:
    rotate_bits_left ODD, 1
odd_left_3:
    rotate_bits_left ODD, 1
odd_left_2:
    rotate_bits_left ODD, 1
odd_left_1:
    rotate_bits_left ODD, 1
    ret

; The caller has copied the low byte to r0.
odd_right_3:
    rotate_bits_right ODD, 1, again
odd_right_2:
    rotate_bits_right ODD, 1, again
odd_right_1:
    rotate_bits_right ODD, 1, again
    ret

; ---- Pairs with their part of subkey s --------------------------------------

keyed_pair_0:
keyed_pair_1:
    load_next EVEN, X, even
    load_next ODD, X, odd
    movw r30, KEY
    add_next EVEN, Z
    add_next ODD, Z
    movw KEY, r30
    ret

; Word 5 also gets t[s mod 3],
keyed_pair_2:
    rcall keyed_pair_0
    movw r30, TWEAK
    add_next ODD, Z
    movw TWEAK, r30
    ret

; word 6 the tweak word after it, and word 7 the number s.
keyed_pair_3:
    rcall keyed_pair_0
    movw r30, TWEAK
    add_next EVEN, Z
  .irp i, LOW_TO_HIGH
   .if \i == 0
    add ODD, SUBKEY
   .else
    adc ODD+\i, r1
   .endif
  .endr

; The next subkey starts one word further round each ring.
    inc SUBKEY
    addi16 KEY, -8*7
    cpi KEY, lo8(k+8*9)
    brne 1f
    ldi16 KEY, k
1:  cpi TWEAK, lo8(t+8*3)
    brne 2f
    ldi16 TWEAK, t
2:  ret

; ---- MIX --------------------------------------------------------------------

; ODD = ROTL BITS (ODD)
.macro rotate_odd bits
    note turn_left, ODD, ODD_turn, \bits
    .set .Lbytes_left, (\bits + 3) >> 3
  .irp n, 1, 2, 3, 4
   .if \bits == 8*.Lbytes_left + \n
    rcall odd_left_\n
   .elseif \bits == 8*.Lbytes_left - \n
    mov r0, ODD
    rcall odd_right_\n
   .endif
  .endr
    set_turn ODD, -.Lbytes_left
    note turned, ODD, ODD_turn
.endm

; MIX on pair J: even += odd, then odd = ROTL BITS (odd) ^ even. The permutation
; sends the words 0 to 7 to the places 6, 1, 0, 7, 2, 5, 4, 3.
.macro mix j, bits
    .set .Leven_place, (2*\j + 6) & 7
    .set .Lodd_place, (6*\j + 1) & 7
    note part_MIX
  .if KEYED
    phase subkey
    rcall keyed_pair_\j
  .endif
    phase mix
  .if KEYED || \j < 2
    ldi16 30, v+NEW_V+8*.Leven_place
  .else
    adiw r30, 8                 ; on from the last even word
  .endif
  .if KEYED
    rcall add_pair
  .else
    rcall load_and_add
  .endif
    rotate_odd \bits
    holds ODD, odd
    xor_word ODD, EVEN
    store Y+8*.Lodd_place, ODD
.endm

; Round D of eight starts. Every fourth adds a subkey first.
.macro start_round d
    .set KEYED, (\d & 3) == 0
    .set NEW_V, 64*(\d & 1)
    round
    state_array v, X, 0, 8, 8
  .if KEYED
    phase subkey
  .else
    phase mix
  .endif
    ldi16 28, v+NEW_V
.endm

.macro end_round
    movw r26, r28
.endm
