; permute: ten rounds of P, or of Q if the T flag is set, on the matrix at Y.
; Keeps Y, and leaves COUNT = 0. Sums are XOR.
;
; With no second matrix to write to, a round is two passes in place. The first
; takes a row at a time through the S-box into registers, and stores it shifted.
; The second mixes a column at a time. Nothing needs a register that C keeps.
;
; A r18-r25   ROUND r1   X constants, then the column   Z tables

ROUNDS = 10

A        = 18                   ; r18-r25: a row, or a column
ROUND    = 1
CONSTANT = 26                   ; while rows are shifted
STEP     = 27
COLUMNS  = 26                   ; while columns are mixed
SUM      = 27

; ---- AddRoundConstant, SubBytes and ShiftBytes ------------------------------
;
; ShiftBytes is only the order of the stores. P and Q shift by the same eight
; distances, so one run of stores for each distance serves both:
;
;   distance    7  6  5  4  3  2  1  0
;   row of P    7  6  5  4  3  2  1  0      always one up
;   row of Q    3  7  2  6  1  5  0  4      four down and five up, in turn

.macro store_row distance
  .irp column, 0, 1, 2, 3, 4, 5, 6, 7
    std Y+8*\column, A+((\column + \distance) & 7)
  .endr
.endm

; A = the S-box of the row above Y, to which Y moves. The macro ADD_CONSTANT
; changes each byte on the way.
.macro substitute_row add_constant
  .irp column, 0, 1, 2, 3, 4, 5, 6, 7
   .if \column == 0
    ld INDEX, -Y
   .else
    ldd INDEX, Y+8*\column
   .endif
    \add_constant
    look_up A+\column
  .endr
.endm

#ifdef TWEAKED
.macro add_running_constant
    eor INDEX, CONSTANT
    sub CONSTANT, STEP
.endm

; Three ways to the next row. All of Q's have a constant, but only one of P's.
row_of_odd_distance:
    brtc plain_row
    sbiw r28, 9
row_of_even_distance:
    brtc plain_row
row_with_constant_below:
    adiw r28, 5
    substitute_row add_running_constant
    ret

.macro shift_row distance
  .if \distance & 1
    rcall row_of_odd_distance
  .else
    rcall row_of_even_distance
  .endif
    store_row \distance
.endm

.macro shift_rows
    ldi CONSTANT, 0xff          ; Q complements every byte,
    ldi STEP, 0
    shift_row 7
    eor CONSTANT, ROUND         ; and adds 16 column + round to row 7
    ldi STEP, 16
    shift_row 6
    ldi CONSTANT, 0xff
    ldi STEP, 0
    shift_row 5
    shift_row 4
    shift_row 3
    shift_row 2
    shift_row 1
    brts 1f
    mov CONSTANT, ROUND         ; P adds the same to row 0
    ldi STEP, -16
    sbiw r28, 5
1:  rcall row_with_constant_below
    store_row 0
    brts 2f
    adiw r28, 4
2:  adiw r28, 60
.endm
#else
; In Grøstl-0, Q shifts as P does, and one byte gets a constant.
.macro shift_rows
    movw r26, r28
    sbiw r26, 8
    mov r0, ROUND               ; P: the round, in row 0
    brtc 1f
    com r0                      ; Q: its complement, in row 7
    adiw r26, 7
1:  ld A, X
    eor A, r0
    st X, A
  .irp distance, 7, 6, 5, 4, 3, 2, 1, 0
    rcall plain_row
    store_row \distance
  .endr
    addi16 28, STATE_BYTES
.endm
#endif

plain_row:
    substitute_row
    ret

; ---- MixBytes ---------------------------------------------------------------
;
; The matrix (02 02 03 04 05 03 05 07), with all rows counted mod 8:
;
;   t[i] = a[i] + a[i+1]
;   y[i] = t[i] + t[i+2] + a[i+6]
;   b[i] = 2(2(t[i+3] + t[i+6]) + y[i+7]) + y[i+4]
;
; The t take the place of the a. The y would need eight more registers, but in
; the order 3, 0, 5, 2, 7, 4, 1, 6 each b starts with the y that ended the one
; before. So one register, SUM, runs through them all:
;
;   y[i+4] = y[i+7] + t[i] + t[i+4] + t[i+5]

; The column below Y, to which Y moves. Leaves the t in A, and y[2] in SUM.
.macro load_t
  .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ld A+\i, -Y
  .endr
    mov SUM, A
  .irp i, 0, 1, 2, 3, 4, 5, 6
    eor A+\i, A+\i+1
  .endr
    eor A+7, SUM
    add_bytes SUM, A+2, A+4
.endm

.macro store_mixed i
    mov INDEX, A+((\i+3) & 7)
    eor INDEX, A+((\i+6) & 7)
    look_up INDEX
    eor INDEX, SUM
    look_up INDEX
  .if \i == 6
    eor INDEX, r0               ; y[2] again
  .else
    add_bytes SUM, A+\i, A+((\i+4) & 7), A+((\i+5) & 7)
    eor INDEX, SUM
  .endif
    std Y+\i, INDEX
.endm

permute:
    round
    state_array column, Y, 0, 8, 8, big
    note shift_by_stores, 8
    phase sub_bytes
    role row, A
    use_table sbox
    adiw r28, 8
    shift_rows

    phase mix_bytes             ; Y is behind the matrix
    role t, A
    role y, SUM, 1
    use_table doubles
    ldi COLUMNS, 8
next_column:
    load_t
    mov r0, SUM
  .irp i, 3, 0, 5, 2, 7, 4, 1, 6
    store_mixed \i
  .endr
    dec COLUMNS
    breq 1f
    rjmp next_column

1:  phase next_round
    inc ROUND
    ldi COUNT, ROUNDS
    sub COUNT, ROUND
    breq 2f
    rjmp permute
2:  clr r1
    ret
