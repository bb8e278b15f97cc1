; The round constant C: 64 cells of four bits, in 32 bytes on top of the stack.
; It owes nothing to the message, so branches on it give nothing away.

CONSTANT_BYTES = 32

STACK = X0                      ; r19:r18, SP. C starts one byte above it.

.macro read_stack_pointer
    in STACK, SPL
    in STACK+1, SPH
.endm

; C0, the first 256 bits of the fraction of √2, with the low byte first.
    region first_constant, flash, first_constant, CONSTANT_BYTES
first_constant:
    .long 0x0667322a, 0xda2f590b, 0x12775099, 0x3adec175
    .long 0xea957d3e, 0xb2fb1366, 0xf3bcc908, 0x6a09e667

.macro push_first_constant
    point_to_table first_constant
1:  read_table r0
    push r0
    compare_table_place first_constant+CONSTANT_BYTES
    brne 1b
    state_array C, SP, 1, CONSTANT_BYTES, 1, big
.endm

.macro drop_constant
    ldi r18, CONSTANT_BYTES
1:  pop r0
    dec r18
    brne 1b
.endm

; ---- From C to a column's selectors -----------------------------------------
;
; C is 128 pairs of bits. In round r, bit i of the slices takes pair p, which is
; the 7-bit number i rotated right by r. PLACE is p rotated by two more:
;
;   PLACE   | 0 | nibble | half | the byte of C |
;                   6       5      4 ... 0
;
; Adding 1 to i adds a power of two, STRIDE, to any rotation of i, if the carry
; out of bit 6 comes back in at bit 0. The bit "half" is bit r of i, so it also
; tells which of two groups that swap this bit is in.

FIRST_STRIDE     = 0x20
SECOND_GROUP_BIT = 5

.macro gather_selectors
    read_stack_pointer
    ldi ODD, 1                  ; it falls out after eight bits
1:  mov r30, PLACE
    andi r30, CONSTANT_BYTES-1
    mov r31, STACK+1
    add r30, STACK
    adc r31, r1
    ldd X2, Z+1
    sbrc PLACE, 6
    swap X2
    sbrs PLACE, 5
    rjmp 2f
    lsl X2
    lsl X2
2:  add PLACE, STRIDE
    sbrc PLACE, 7
    subi PLACE, 0x7f
    lsl X2
    rol EVEN
    lsl X2
    rol ODD
    brcc 1b
.endm

; ---- From C to the next C ---------------------------------------------------
;
; That is a round of JH itself on 64 cells, with S0 for every cell. A byte is a
; pair of cells (a, b), and L makes it (5 S0(a) + 2 S0(b), 2 S0(a) + S0(b)) in
; GF(16). That is a sum of two bytes, one from each of these tables.

.macro times_two result, cell
    .set \result, ((\cell) << 1) ^ (0x13 * ((\cell) >> 3))
.endm

.macro shares_of side
  .irp cell, 9, 0, 4, 11, 13, 12, 3, 15, 1, 10, 2, 6, 7, 5, 8, 14
    times_two .Ltwice, \cell
    times_two .Lfour_times, .Ltwice
   .ifc \side, a
    .byte 16*(.Lfour_times ^ \cell) + .Ltwice
   .else
    .byte 16*.Ltwice + \cell
   .endif
  .endr
.endm

    region shares, flash, shares_of_a, 32
shares_of_a:
    shares_of a
shares_of_b:
    shares_of b

LEFT  = X2
RIGHT = X3
CELL  = X4
COUNT = X5

; The permutation first lets neighbouring bytes exchange their second cells:
;
;   | a b | c d |   becomes   | a d | c b |
.macro substitute_constant
    movw r26, STACK
    adiw r26, 1
    ldi COUNT, CONSTANT_BYTES
1:  mov LEFT, RIGHT
    ld RIGHT, X
    mov CELL, RIGHT
    swap CELL
    andi CELL, 15
    point_into_table shares_of_a, CELL
    read_table CELL
    andi RIGHT, 15
    point_into_table shares_of_b, RIGHT
    read_table RIGHT
    eor RIGHT, CELL
    sbrs COUNT, 0
    rjmp 2f
    mov CELL, LEFT
    eor CELL, RIGHT
    andi CELL, 15
    eor LEFT, CELL
    eor RIGHT, CELL
    st -X, LEFT
    adiw r26, 1
2:  st X+, RIGHT
    dec COUNT
    brne 1b
.endm

; Then the even bytes go to the first half and the odd ones to the second. So a
; byte's 5-bit index is rotated right, which takes the bytes round six cycles of
; five. They start at 15, 11, 7, 5, 3 and 1; bytes 0 and 31 stay.
START = X4
AT    = X6

.macro unshuffle_constant
    ldi START, 15
1:  mov AT, START
    ldi COUNT, 6                ; the first step only picks a byte up
2:  movw r30, STACK
    add r30, AT
    adc r31, r1
    ldd RIGHT, Z+1
    std Z+1, LEFT
    mov LEFT, RIGHT
    lsr AT
    brcc 3f
    ori AT, 16
3:  dec COUNT
    brne 2b
    sbrc START, 3
    subi START, 2
    subi START, 2
    brcc 1b
.endm

.macro make_next_constant
    read_stack_pointer
    substitute_constant
    unshuffle_constant
.endm
