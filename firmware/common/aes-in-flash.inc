; The AES S-box and doubling for a small core, with no table in SRAM.
;
; The S-box fills one 256-byte page of flash. ZH picks the page and ZL is the
; index, so a look-up is a single LPM.

INDEX = 30                      ; ZL

.macro use_table table
    select_table_page \table
    ldi r31, hi8(\table)
.endm

; REGISTER = the table's entry for INDEX. It may be INDEX itself.
.macro look_up register
    peek_table \register
.endm

; REGISTER = 2 INDEX. Changes INDEX and ZH. SBC spreads the bit that fell out
; over a byte, so there is no branch on it.
.macro double_into register
    lsl INDEX
    sbc r31, r31
    andi r31, 0x1b
    eor INDEX, r31
  .ifnc \register, INDEX
    mov \register, INDEX
  .endif
.endm

; What follows, up to the next ".text", is a table of exactly one page. Pages
; have a section of their own, because an aligned section is also padded.
.macro start_page
    early_section pages
    .balign 256
.endm

; The linker leaves a gap between a program's vectors and the first page: 102
; bytes in the lab's image for the ATmega128. The code that follows this macro,
; up to the next ".text", moves into that gap.
.macro fill_gap_before_pages
    early_section before_pages
.endm

; On a large chip, a library leaves the start of flash to the program's own data.
.macro early_section name
#ifdef FAR_TABLES
    .section .text.\name, "ax", @progbits
#else
    .section .progmem.gcc.\name, "ax", @progbits
#endif
.endm

    fill_gap_before_pages       ; sections are linked in the order of mention
    start_page
sbox:
#include "aes-field.inc"
    .text
