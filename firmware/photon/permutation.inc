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
.macro gather_column column
    phase sub_cells
    use_table sbox
  .irp row, 0, 1, 2, 3, 4, 5
    .set .Lfrom, (\column + \row) % 6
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
    note shift_by_loads, 6
    gather_column 0
    rcall mix_column_serial
    gather_column 1
    rcall mix_column_serial
    gather_column 2
    rcall mix_column_serial
    gather_column 3
    rcall mix_column_serial
    gather_column 4
    rcall mix_column_serial
    gather_column 5
    rcall mix_column_serial

    phase next_round
    sbiw r30, 6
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

; INDEX = 2(2 INDEX + SUM) + NEXT_SUM, which is the column's new ROW. The first
; store moves Z on to the next column.
.macro next_row row, sum, next_sum
    look_up INDEX
    eor INDEX, \sum
    look_up INDEX
    eor INDEX, \next_sum
  .if \row == 0
    st Z+, INDEX
  .else
    std Z+6*\row-1, INDEX
  .endif
.endm

; mix_column_serial: MixColumnsSerial of S0-S5, stored as the column at Z. It
; makes six new bytes, each from the six before:
;
;   y[k+6] = 2y[k] + 3y[k+1] + y[k+2] + 2y[k+3] + y[k+4] + 4y[k+5]
;          = 2(2y[k+5] + s[k]) + s[k+1]
;
; with s[k] = y[k] + y[k+1] + y[k+3], so each s serves twice. It is built where
; y[k] was. The newest y is in INDEX, and goes at once into the sums it is in.

mix_column_serial:
    phase mix_columns
    use_table doubles
    mov INDEX, S5
    add_bytes S0, S1, S3
    add_bytes S1, S2, S4
    add_bytes S2, S3, S5
    add_bytes S3, S4
    add_bytes S4, S5
    next_row 0, S0, S1          ; y[6]
    eor S3, INDEX
    eor S5, INDEX
    mov S6, INDEX
    next_row 1, S1, S2          ; y[7]
    eor S4, INDEX
    eor S6, INDEX
    next_row 2, S2, S3          ; y[8]
    eor S5, INDEX
    next_row 3, S3, S4          ; y[9]
    eor S6, INDEX
    next_row 4, S4, S5
    next_row 5, S5, S6
    ret
