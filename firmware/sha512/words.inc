; SHA-512's words: all of word-banks.inc, and the variables a to h by name.
;
; A word fills a bank of eight registers, and there is room for three banks.

#define WORD_BYTES 8
#include "../common/word-banks.inc"

; Byte INDEX of a 64-bit addition. Loads, stores and logic leave the carry
; alone, so they may stand between two bytes.
.macro add_byte index, to, from
    on_byte \index, add, adc, \to, \from
.endm

; Copies the word at FROM to the word at Z, with its bytes in reverse order:
; messages and digests have the high byte first. Only FROM moves on.
.macro copy_reversed from, offset=0
  .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ld r0, \from+
    std Z+\offset+\i, r0
  .endr
.endm

; ---- The working variables a to h, at Y+at_a to Y+at_h ----------------------

; Says in which order the variables lie, from Y+0 up.
.macro variable_order names:vararg
    .set .Lvariable_offset, 0
  .irp name, \names
    .set at_\name, .Lvariable_offset
    .set .Lvariable_offset, .Lvariable_offset + 8
  .endr
.endm

; Tells the debugger where they are.
.macro mark_variables
  .irp name, a, b, c, d, e, f, g, h
    state_words Y, at_\name, 8, \name
  .endr
.endm

.macro load_variable bank, variable
    load \bank, Y+at_\variable, \variable
.endm

.macro add_variable bank, variable
    add_at \bank, Y+at_\variable
.endm

.macro store_variable variable, bank
    store Y+at_\variable, \bank
.endm

; Adds a variable to the word of the state at Z, which moves on.
.macro add_variable_to_state variable
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld r0, Z
    ldd r2, Y+at_\variable+\i
    add_byte \i, r0, r2
    st Z+, r0
  .endr
.endm
