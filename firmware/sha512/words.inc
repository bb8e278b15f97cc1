; 64-bit words on an 8-bit chip.
;
; A word fills a bank of eight registers, and there is room for three banks.
; Its bytes may start anywhere in the bank and wrap around. That offset is the
; bank's turn, and only the assembler knows it:
;
;              r9 r8 r7 r6 r5 r4 r3 r2
;   turn 0      7  6  5  4  3  2  1  0      byte of the word
;   turn 2      5  4  3  2  1  0  7  6
;
; For a bank WORD, the symbols WORD_0 to WORD_7 name the registers that hold
; its bytes now. r0 is scratch and r1 is zero. In SRAM the low byte is first.

.macro set_turn bank, turn
    .set \bank\()_turn, (\turn) & 7
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    .set \bank\()_\i, \bank + ((\i + \bank\()_turn) & 7)
  .endr
.endm

; Tells the debugger that BANK now serves as NAME.
.macro holds bank, name
    role \name, \bank, 8, \bank\()_turn
.endm

; Tells the debugger that the value NAME is complete in BANK.
.macro result bank, name
    holds \bank, \name
    value \name, \bank, 8, \bank\()_turn
.endm

; ---- Between banks ----------------------------------------------------------

; TO = FROM, two bytes a cycle.
.macro copy64 to, from
    set_turn \to, \from\()_turn
  .irp i, 0, 2, 4, 6
    movw \to+\i, \from+\i
  .endr
.endm

; Byte INDEX of a 64-bit addition. Loads, stores and logic leave the carry
; alone, so they may stand between two bytes.
.macro add_byte index, to, from
  .if \index == 0
    add \to, \from
  .else
    adc \to, \from
  .endif
.endm

; TO += FROM
.macro add64 to, from
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    add_byte \i, \to\()_\i, \from\()_\i
  .endr
.endm

; ---- The word at a pointer, which moves on to the next word -----------------

.macro load_next bank, pointer, name, turn=0
    set_turn \bank, \turn
    holds \bank, \name
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld \bank\()_\i, \pointer+
  .endr
.endm

.macro add_next bank, pointer
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld r0, \pointer+
    add_byte \i, \bank\()_\i, r0
  .endr
.endm

.macro store_next pointer, bank
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    st \pointer+, \bank\()_\i
  .endr
.endm

; Copies the word at FROM to the word at Z, with its bytes in reverse order:
; messages and digests have the high byte first. Only FROM moves on.
.macro copy_reversed from, offset=0
  .irp i, 7, 6, 5, 4, 3, 2, 1, 0
    ld r0, \from+
    std Z+\offset+\i, r0
  .endr
.endm

; ---- The word at a displacement, such as Z+16 -------------------------------

.macro add_at bank, address
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd r0, \address+\i
    add_byte \i, \bank\()_\i, r0
  .endr
.endm

.macro store_at address, bank
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    std \address+\i, \bank\()_\i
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

.macro load bank, variable
    set_turn \bank, 0
    holds \bank, \variable
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldd \bank\()_\i, Y+at_\variable+\i
  .endr
.endm

.macro add_variable bank, variable
    add_at \bank, Y+at_\variable
.endm

.macro store variable, bank
    store_at Y+at_\variable, \bank
.endm

; Adds a variable to the word of the state at Z, which moves on.
.macro add_to_state variable
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ld r0, Z
    ldd r2, Y+at_\variable+\i
    add_byte \i, r0, r2
    st Z+, r0
  .endr
.endm
