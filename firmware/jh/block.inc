; block: XORs the message into the state's first half, runs E8, and XORs it into
; the second half.
;
;   void block(context *ctx, const uint8_t data[64]);
;
; The state is eight slices x[0] to x[7] of 16 bytes. A column, one byte of each
; slice, holds eight cells in the even slices and their partners in the odd.
; A round works in place on two columns at a time. Its permutation is a swap of
; neighbouring groups of bits in the odd slices: 1, 2, 4, ... 64, and again.
;
; X0-X7 r2-r17   SELECTOR, TERM r18-r21   X data   Y column   Z constants

ROUNDS      = 42
SLICE_BYTES = 16

PAIRS_LEFT  = 22
SEVENS_LEFT = 23
STATE       = 24                ; r25:r24

#include "slices.inc"

.macro start_pairs_round bits
    round
    note group_bits, \bits
    phase load
    movw r28, STATE
    ldi PAIRS_LEFT, SLICE_BYTES/2
.endm

; Goes back to LOOP, with Y past the columns that were done as second ones.
.macro next_columns apart, loop, far
  .if \apart == 1
    adiw r28, 1
  .elseif \apart == 2
    sbrc PAIRS_LEFT, 0
    adiw r28, 2
  .elseif \apart == 4
    cpi PAIRS_LEFT, 5
    brne 2f
    adiw r28, 4
  .endif
2:  dec PAIRS_LEFT
  .ifb \far
    brne \loop
  .else
    breq 3f
    rjmp \loop
3:
  .endif
.endm

; XORs the message at X into the 64 bytes at Y.
add_message:
    ldi r18, BLOCK_BYTES/4
1:
  .rept 4
    ld r19, X+
    ld r0, Y
    eor r0, r19
    st Y+, r0
  .endr
    dec r18
    brne 1b
    ret

block:
    phase add_message
    input_block r22, 0, BLOCK_BYTES
    state_array x, r24, 0, SLICE_BYTES, 8, big
    save 2, 17
    save 28, 29
    movw r26, r22
    movw r28, STATE
    rcall add_message
    point_to_table constants
    ldi SEVENS_LEFT, ROUNDS/7
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    role x\i, X\i, 2
  .endr
    role selector, SELECTOR, 2
    role term, TERM, 2

next_seven_rounds:
; Groups of 1 bit
    start_pairs_round 1
1:  phase load
    rcall load_neighbours_and_mix
    phase swap
    swap_bits
    store_columns 1
    next_columns 1, 1b

; 2 bits
    start_pairs_round 2
1:  phase load
    rcall load_neighbours_and_mix
    phase swap
    swap_bit_pairs
    store_columns 1
    next_columns 1, 1b, far

; 4 bits
    start_pairs_round 4
1:  phase load
    rcall load_neighbours_and_mix
    phase swap
    swap_nibbles
    store_columns 1
    next_columns 1, 1b

; 1 byte
    start_pairs_round 8
1:  phase load
    rcall load_neighbours_and_mix
    store_columns 1, crossed
    next_columns 1, 1b

; 2 bytes
    start_pairs_round 16
1:  load_columns 2
    rcall substitute_and_mix
    store_columns 2, crossed
    next_columns 2, 1b

; 4 bytes
    start_pairs_round 32
1:  load_columns 4
    rcall substitute_and_mix
    store_columns 4, crossed
    next_columns 4, 1b

; 8 bytes
    start_pairs_round 64
1:  load_columns 8
    rcall substitute_and_mix
    store_columns 8, crossed
    next_columns 8, 1b

    dec SEVENS_LEFT
    breq rounds_done
    rjmp next_seven_rounds

rounds_done:
    end_rounds
    phase add_message
    addi16 26, -BLOCK_BYTES
    movw r28, STATE
    addi16 28, BLOCK_BYTES
    rcall add_message
    restore 28, 29
    restore 2, 17
    ret

load_neighbours_and_mix:
    load_columns 1

substitute_and_mix:
    phase sbox
    next_sbox X0, X2, X4, X6
    next_sbox X1, X3, X5, X7
    phase linear
    linear_layer
    ret
