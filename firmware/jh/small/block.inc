; block: XORs the message into the state's first half, runs E8, and XORs it into
; the second half.
;
; The state is eight slices x[0] to x[7] of 16 bytes, and a round works in place
; on one column at a time: a byte of each slice. Its permutation is a swap of
; neighbouring groups of bits in the odd slices: 1, 2, 4, ... 64, and again.
;
; A table of the round constants would take 1,344 bytes. Here one constant lies
; on the stack, and each round makes the next; see constant.inc.
;
; X0-X7 r18-r25   EVEN, ODD r26, r27   Y the column

ROUNDS      = 42
SLICE_BYTES = 16

ROUNDS_LEFT = 0
GROUP       = 15                ; this round swaps groups of so many bits
PLACE       = 16                ; of the next selectors in the constant
STRIDE      = 17                ; from one place to the next
X0 = 18
X1 = 19
X2 = 20
X3 = 21
X4 = 22
X5 = 23
X6 = 24
X7 = 25
EVEN = 26                       ; the selectors of the even slices' S-boxes
ODD  = 27
TERM = 30

#include "slices.inc"
#include "constant.inc"

block:
    phase add_message
    input_block Y, CONTEXT_PENDING, BLOCK_BYTES
    state_array x, Y, CONTEXT_STATE, SLICE_BYTES, 8, big
    save GROUP, STRIDE
    adiw r28, CONTEXT_STATE
    movw r26, r28
    rcall add_message
    push_first_constant
    ldi STRIDE, ROUNDS
    mov ROUNDS_LEFT, STRIDE
    ldi STRIDE, FIRST_STRIDE
first_of_seven:
    clr GROUP
    inc GROUP

next_round:
    round
    role group_bits, GROUP, 1
    clr PLACE
next_column:
    phase selectors
    bst PLACE, SECOND_GROUP_BIT
    gather_selectors

    phase load
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    role x\i, X\i, 1
  .endr
    role selector, EVEN, 2
    load_column
    phase sbox
    sbox EVEN, X0, X2, X4, X6
    sbox ODD, X1, X3, X5, X7
    phase linear
    linear_layer
    phase swap
    swap_groups
    phase store
    store_column
    cpse PLACE, STRIDE          ; equal after 128 steps
    rjmp next_column

    sbiw r28, SLICE_BYTES
    dec ROUNDS_LEFT
    brne 1f
    rjmp rounds_done

1:  phase next_constant
    make_next_constant
    lsr STRIDE
    brcc 2f
    ldi STRIDE, 0x40
2:  lsl GROUP
    sbrs GROUP, 7
    rjmp next_round
    rjmp first_of_seven

rounds_done:
    end_rounds
    phase add_message
    drop_constant
    restore GROUP, STRIDE
    movw r26, r28
    addi16 26, BLOCK_BYTES
    rcall add_message
    sbiw r28, CONTEXT_STATE
    ret

; XORs the message, which lies behind the state at Y, into the 64 bytes at X.
add_message:
    movw r30, r28
    addi16 30, STATE_BYTES
    ldi r18, BLOCK_BYTES
1:  ld r19, Z+
    ld r0, X
    eor r0, r19
    st X+, r0
    dec r18
    brne 1b
    ret
