; Words of 32 or 64 bits on an 8-bit chip. #define WORD_BYTES before including.
;
; A word fills a bank of neighbouring registers, named by its first. Its bytes
; may start anywhere in the bank and wrap around. That offset is the bank's
; turn, and only the assembler knows it, so a rotation by whole bytes is free:
;
;              r5 r4 r3 r2
;   turn 0      3  2  1  0      byte of the word
;   turn 1      2  1  0  3
;
; For a bank WORD, the symbols WORD_0, WORD_1, ... name the registers that hold
; its bytes now. r0 is scratch and r1 is zero. In SRAM the low byte is first.
;
; These names mean the same in every family. As in an instruction, what changes
; comes first, and the ending says where the other word is:
;
;   in a bank    at Y+16     at X, moving up   below Y, moving down
;   copy         load        load_next         load_below           BANK = word
;                store       store_next        store_below          word = BANK
;   add_word     add_at      add_next                               BANK += word
;   xor_word     xor_at      xor_next                               BANK ^= word
;
;   load SUM, Y+16       store Y+16, SUM       store_below Y, SUM
;
; A last argument NAME is optional, and tells the debugger what the bank holds.
; A macro that takes anything else has another name, such as load_variable.
;
; With #define WORD_FLOW they leave notes for the debugger's word-flow picture:
;
;   word_add, word_eor, ...  BANK, TURN, OTHER   an operation starts; a bank
;                                                of 0 is a word in memory
;   turn_left, turn_right    BANK, TURN, BITS    a rotation starts; BITS is 0
;                                                if only the run decides it
;   turned                   BANK, TURN          it is over
;   part_NAME                                    a part of the round starts

#if WORD_BYTES == 4
#define LOW_TO_HIGH 0, 1, 2, 3
#define HIGH_TO_LOW 3, 2, 1, 0
#else
#define LOW_TO_HIGH 0, 1, 2, 3, 4, 5, 6, 7
#define HIGH_TO_LOW 7, 6, 5, 4, 3, 2, 1, 0
#endif

.macro flow_note name, bank, turn, other=0
#ifdef WORD_FLOW
    note \name, \bank, \turn, \other
#endif
.endm

.macro set_turn bank, turn
    .set \bank\()_turn, (\turn) & (WORD_BYTES-1)
  .irp i, LOW_TO_HIGH
    .set \bank\()_\i, \bank + ((\i + \bank\()_turn) & (WORD_BYTES-1))
  .endr
.endm

; Names a bank.
.macro define_bank name, first
    .set \name, \first
    set_turn \name, 0
.endm

; Tells the debugger that BANK now serves as NAME.
.macro holds bank, name
  .ifnb \name
    role \name, \bank, WORD_BYTES, \bank\()_turn
  .endif
.endm

; Tells the debugger that the value NAME is complete in BANK.
.macro result bank, name
    holds \bank, \name
    value \name, \bank, WORD_BYTES, \bank\()_turn
.endm

; ---- Arithmetic -------------------------------------------------------------

; TO = FROM, two bytes a cycle.
.macro copy to, from, name
    set_turn \to, \from\()_turn
    holds \to, \name
  .irp i, LOW_TO_HIGH
   .if (\i & 1) == 0
    movw \to+\i, \from+\i
   .endif
  .endr
.endm

; Byte INDEX of an operation: FIRST on the low byte, then REST. Loads, stores
; and logic leave the carry alone, so they may stand between two bytes.
.macro on_byte index, first, rest, to, from
  .if \index == 0
    \first \to, \from
  .else
    \rest \to, \from
  .endif
.endm

.macro on_banks first, rest, to, from
    flow_note word_\first, \to, \to\()_turn, \from
  .irp i, LOW_TO_HIGH
    on_byte \i, \first, \rest, \to\()_\i, \from\()_\i
  .endr
.endm

.macro add_word to, from
    on_banks add, adc, \to, \from
.endm

.macro and_word to, from
    on_banks and, and, \to, \from
.endm

.macro xor_word to, from
    on_banks eor, eor, \to, \from
.endm

; ---- The word at a displacement, such as Y+16 -------------------------------

.macro load bank, address, name
    set_turn \bank, 0
    holds \bank, \name
  .irp i, LOW_TO_HIGH
    ldd \bank\()_\i, \address+\i
  .endr
.endm

.macro store address, bank
  .irp i, LOW_TO_HIGH
    std \address+\i, \bank\()_\i
  .endr
.endm

.macro on_word_at first, rest, bank, address
    flow_note word_\first, \bank, \bank\()_turn
  .irp i, LOW_TO_HIGH
    ldd r0, \address+\i
    on_byte \i, \first, \rest, \bank\()_\i, r0
  .endr
.endm

.macro add_at bank, address
    on_word_at add, adc, \bank, \address
.endm

.macro xor_at bank, address
    on_word_at eor, eor, \bank, \address
.endm

; ---- The word at a pointer, which moves up to the next word -----------------

.macro load_next bank, pointer, name, turn=0
    set_turn \bank, \turn
    holds \bank, \name
  .irp i, LOW_TO_HIGH
    ld \bank\()_\i, \pointer+
  .endr
.endm

; The same for a word that has its high byte first.
.macro load_next_big_endian bank, pointer, name
    set_turn \bank, 0
    holds \bank, \name
  .irp i, HIGH_TO_LOW
    ld \bank\()_\i, \pointer+
  .endr
.endm

; The same for the word at Z in flash.
.macro load_next_constant bank, name
    set_turn \bank, 0
    holds \bank, \name
  .irp i, LOW_TO_HIGH
    read_table \bank\()_\i
  .endr
.endm

.macro store_next pointer, bank
  .irp i, LOW_TO_HIGH
    st \pointer+, \bank\()_\i
  .endr
.endm

.macro on_next_word first, rest, bank, pointer
    flow_note word_\first, \bank, \bank\()_turn
  .irp i, LOW_TO_HIGH
    ld r0, \pointer+
    on_byte \i, \first, \rest, \bank\()_\i, r0
  .endr
.endm

.macro add_next bank, pointer
    on_next_word add, adc, \bank, \pointer
.endm

.macro xor_next bank, pointer
    on_next_word eor, eor, \bank, \pointer
.endm

; ---- The word below a pointer, which moves down to it -----------------------

.macro load_below bank, pointer, name
    set_turn \bank, 0
    holds \bank, \name
  .irp i, HIGH_TO_LOW
    ld \bank\()_\i, -\pointer
  .endr
.endm

.macro store_below pointer, bank
  .irp i, HIGH_TO_LOW
    st -\pointer, \bank\()_\i
  .endr
.endm

; ---- Rotations --------------------------------------------------------------

; The top bit leaves through the carry, and ADC puts it back at the bottom.
.macro rotate_bits_left bank, bits
  .rept \bits
   .irp i, LOW_TO_HIGH
    .if \i == 0
    lsl \bank\()_\i
    .else
    rol \bank\()_\i
    .endif
   .endr
    adc \bank\()_0, r1
  .endr
.endm

; r0 is a copy of one byte, and feeds its bits to the carry. It is good for
; eight bits, so further rotations of the same word say "again" and reuse it.
.macro rotate_bits_right bank, bits, again
  .ifb \again
    mov r0, \bank
  .endif
  .rept \bits
    lsr r0
   .irp i, HIGH_TO_LOW
    ror \bank+\i
   .endr
  .endr
.endm

; Rotates BANK right by BITS: to the nearest whole byte for nothing, and the
; rest of the way bit by bit.
.macro rotr bank, bits, again
    flow_note turn_right, \bank, \bank\()_turn, \bits
    .set .Lwhole_bytes, ((\bits) + 4) >> 3
    .set .Lodd_bits, (\bits) - 8*.Lwhole_bytes
  .if .Lodd_bits > 0
    rotate_bits_right \bank, .Lodd_bits, \again
  .else
    rotate_bits_left \bank, -.Lodd_bits
  .endif
    set_turn \bank, \bank\()_turn+.Lwhole_bytes
    flow_note turned, \bank, \bank\()_turn
.endm

.macro rotl bank, bits, again
    flow_note turn_left, \bank, \bank\()_turn, \bits
    rotr \bank, 8*WORD_BYTES-(\bits), \again
    flow_note turned, \bank, \bank\()_turn
.endm
