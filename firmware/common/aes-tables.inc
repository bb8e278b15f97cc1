; The AES S-box, and doubling in the AES field (FIPS 197, 4.2 and 5.1.1).
;
; Both are tables that fill one 256-byte page of SRAM. XH picks the table and XL
; is the index, so a look-up is a single LD, whatever the byte: one cycle less
; than from flash, and no branch on the bit that doubling shifts out.

INDEX = 26                      ; XL

    .section .bss
    .balign 256
sbox:
    .skip 256
doubles:
    .skip 256
; The core's own statics follow. They start a page too, so a pointer moves among
; them by its low byte alone.

    .text
    region sbox, fixed, sbox, 256
    region doubles, fixed, doubles, 256

.macro use_table table
    ldi r27, hi8(\table)
.endm

; REGISTER = the table's entry for INDEX. It may be INDEX itself.
.macro look_up register
    ld \register, X
.endm

; REGISTER = 2 INDEX. Needs the doubles.
.macro double_into register
    look_up \register
.endm

; For init: fills both tables. They never change, so this does not disturb a
; context that is in use. Changes r0, r18, r19, X and Z.
.macro fill_aes_tables
    point_to_table sbox_in_flash
    ldi16 26, sbox
1:
  .rept 4
    read_table r0
    st X+, r0
  .endr
    tst r26
    brne 1b

    ldi16 30, doubles+0x80      ; X is at doubles
    ldi r18, 0                  ; 2x
2:  st X+, r18
    ldi r19, 0x1b               ; 2(x + 80) = 2x + 1b
    eor r19, r18
    st Z+, r19
    subi r18, -2
    brne 2b
.endm

#include "aes-field.inc"
