; JH's steps on two columns of the bit slices. Each name below is a pair of
; registers, one for each column, so that MOVW copies both in a cycle.

X0 = 2
X1 = 4
X2 = 6
X3 = 8
X4 = 10
X5 = 12
X6 = 14
X7 = 16
SELECTOR = 18
TERM     = 20

; ---- Memory -----------------------------------------------------------------

; Y reaches four slices, so it moves between the state's halves. The second
; column is APART bytes behind the first.
.macro load_columns apart
    phase load
    load_half X0, \apart
    addi16 28, 4*SLICE_BYTES
    load_half X4, \apart
.endm

.macro load_half first, apart
  .irp i, 0, 1, 2, 3
    ldd \first+2*\i, Y+SLICE_BYTES*\i
    ldd \first+2*\i+1, Y+SLICE_BYTES*\i+\apart
  .endr
.endm

; Leaves Y one column on. With "crossed", the two columns of the odd slices
; change places, which is all of the swap in four rounds out of seven.
.macro store_columns apart, crossed
    phase store
    .set .Lcross, 0
  .ifnb \crossed
    .set .Lcross, 1
  .endif
    store_half X4, \apart
    st Y, X4
    addi16 28, -4*SLICE_BYTES
    store_half X0, \apart
    st Y+, X0
.endm

; All but the byte at Y itself.
.macro store_half first, apart
    std Y+\apart, \first+1
  .irp i, 1, 2, 3
    std Y+SLICE_BYTES*\i, \first+2*\i+(\i & .Lcross)
    std Y+SLICE_BYTES*\i+\apart, \first+2*\i+1-(\i & .Lcross)
  .endr
.endm

; ---- Logic ------------------------------------------------------------------

.macro on_slice operation, to, from
    \operation \to, \from
    \operation \to+1, \from+1
.endm

.macro invert_slice slice
    com \slice
    com \slice+1
.endm

.macro xor_slice to, from
    on_slice eor, \to, \from
.endm

; TO ^= LEFT and RIGHT, or LEFT or RIGHT.
.macro xor_term to, left, operation, right
    movw TERM, \left
    on_slice \operation, TERM, \right
    xor_slice \to, TERM
.endm

#include "steps.inc"

; The S-box that the constant at Z selects.
.macro next_sbox a, b, c, d
    read_table SELECTOR
    read_table SELECTOR+1
    sbox SELECTOR, \a, \b, \c, \d
.endm

; ---- Swaps within a byte, on the odd slices ---------------------------------

; With t the bits that move up, the result is (x + t)/2 + t.
.macro swap_bits
  .irp pair, X1, X3, X5, X7
    movw TERM, \pair
   .irp i, 0, 1
    andi TERM+\i, 0x55
    add \pair+\i, TERM+\i
    ror \pair+\i
    add \pair+\i, TERM+\i
   .endr
  .endr
.endm

.macro swap_bit_pairs
  .irp pair, X1, X3, X5, X7
    movw TERM, \pair
   .irp i, 0, 1
    andi TERM+\i, 0x33
    eor \pair+\i, TERM+\i
    lsr \pair+\i
    lsr \pair+\i
    lsl TERM+\i
    lsl TERM+\i
    or \pair+\i, TERM+\i
   .endr
  .endr
.endm

.macro swap_nibbles
  .irp pair, X1, X3, X5, X7
    swap \pair
    swap \pair+1
  .endr
.endm
