; block: the permutation P288, on a 6 by 6 matrix of bytes stored by rows.
;
;   void block(uint8_t state[36]);
;
; A round reads one matrix and writes another, a column at a time, so each byte
; is loaded and stored once. After twelve rounds it is back in the context.
; Sums are XOR.
;
; S0-S6 r18-r24   RC r25   X tables   Y old matrix   Z new one

S0 = 18
S1 = 19
S2 = 20
S3 = 21
S4 = 22
S5 = 23
S6 = 24
RC = 25

ROW_CONSTANTS = 0x013764        ; a hex digit each, from row 0 on
RC_AFTER_LAST = 4

    .section .bss
other_matrix:
    .skip STATE_BYTES

    .text
    region other_matrix, fixed, other_matrix, STATE_BYTES

.macro mark_matrix
    state_array row, Y, 0, 6, 6, big
.endm

; AddConstants, SubCells and ShiftRows, for the six bytes that end up in COLUMN.
.macro gather_column
  .irp row, 0, 1, 2, 3, 4, 5
    .set .Lfrom, (COLUMN + \row) % 6
    ldd INDEX, Y+6*\row+.Lfrom
   .if .Lfrom == 0
    eor INDEX, RC
    .if \row > 0
    ldi S6, (ROW_CONSTANTS >> (20 - 4*\row)) & 15
    eor INDEX, S6
    .endif
   .endif
    look_up S\row
  .endr
.endm

; INDEX = 2(2 INDEX + SUM) + NEXT_SUM, which is the column's new ROW.
.macro next_row row, sum, next_sum
    look_up INDEX
    eor INDEX, \sum
    look_up INDEX
    eor INDEX, \next_sum
    std Z+6*\row+COLUMN, INDEX
.endm

block:
    phase load
    input_xor r24, 0, BLOCK_BYTES
    save 28, 29
    movw r28, r24
    ldi16 30, other_matrix
    ldi RC, 1
    role s, S0, 7
    role RC, RC, 1

next_round:
    round
    mark_matrix
    .set COLUMN, 0
#include "column.inc"
    .set COLUMN, 1
#include "column.inc"
    .set COLUMN, 2
#include "column.inc"
    .set COLUMN, 3
#include "column.inc"
    .set COLUMN, 4
#include "column.inc"
    .set COLUMN, 5
#include "column.inc"

    phase next_round
    movw r18, r28               ; the matrices change places
    movw r28, r30
    movw r30, r18
    mark_matrix

; RC is a 4-bit shift register. It takes in a 1 if its top two bits are equal.
    lsl RC
    mov r18, RC
    subi r18, -8                ; bit 4 ^= bit 3
    sbrs r18, 4
    inc RC
    andi RC, 15
    cpi RC, RC_AFTER_LAST
    breq rounds_done
    rjmp next_round

rounds_done:
    end_rounds
    restore 28, 29
    ret
