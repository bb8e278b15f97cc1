; JH's steps on one column of the bit slices: a register for each slice.

; ---- Memory -----------------------------------------------------------------
;
; Y reaches four slices, so it moves to the state's second half and back.

.macro load_column
  .irp i, 0, 1, 2, 3
    ldd X0+\i, Y+SLICE_BYTES*\i
  .endr
    addi16 28, 4*SLICE_BYTES
  .irp i, 0, 1, 2, 3
    ldd X4+\i, Y+SLICE_BYTES*\i
  .endr
.endm

; Leaves Y at the next column.
.macro store_column
  .irp i, 0, 1, 2, 3
    std Y+SLICE_BYTES*\i, X4+\i
  .endr
    addi16 28, -4*SLICE_BYTES
  .irp i, 1, 2, 3
    std Y+SLICE_BYTES*\i, X0+\i
  .endr
    st Y+, X0
.endm

; ---- Logic ------------------------------------------------------------------

.macro on_slice operation, to, from
    \operation \to, \from
.endm

.macro invert_slice slice
    com \slice
.endm

.macro xor_slice to, from
    eor \to, \from
.endm

; TO ^= LEFT and RIGHT, or LEFT or RIGHT.
.macro xor_term to, left, operation, right
    mov TERM, \left
    \operation TERM, \right
    eor \to, TERM
.endm

#include "../steps.inc"

; ---- The swap, on the odd slices --------------------------------------------

; Exchanges the register SLICE with the byte at Z+OFFSET.
.macro exchange_slice slice, offset
    ldd EVEN, Z+\offset
    std Z+\offset, \slice
    mov \slice, EVEN
.endm

; Swaps neighbouring groups of GROUP bits. Where a group is whole bytes, the T
; flag says that this column is in the second one: its partner is done already.
.macro swap_groups
    mov EVEN, GROUP
    lsr EVEN
    brcc 1f
  .irp slice, X1, X3, X5, X7    ; single bits
    mov TERM, \slice
    andi TERM, 0x55
    add \slice, TERM
    ror \slice
    add \slice, TERM
  .endr
1:  lsr EVEN
    brcc 2f
  .irp slice, X1, X3, X5, X7    ; pairs of bits
    mov TERM, \slice
    andi TERM, 0x33
    eor \slice, TERM
    lsr \slice
    lsr \slice
    lsl TERM
    lsl TERM
    or \slice, TERM
  .endr
2:  lsr EVEN
    brcc 3f
  .irp slice, X1, X3, X5, X7    ; nibbles
    swap \slice
  .endr
3:  breq 4f                     ; else EVEN is a number of bytes
    brtc 4f
    movw r30, r28
    sub r30, EVEN
    sbc r31, r1
    exchange_slice X5, SLICE_BYTES
    exchange_slice X7, 3*SLICE_BYTES
    sbiw r30, 3*SLICE_BYTES
    exchange_slice X1, 0
    exchange_slice X3, 2*SLICE_BYTES
4:
.endm
