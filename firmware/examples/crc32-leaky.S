; CRC-32 (the one of zip and Ethernet), written to leak. Do not copy it.
;
; Every result is right, so no known answer finds fault with it. It treats the
; message in three ways, and the constant-time check tells them apart:
;
;   a shortcut for one byte value in 256   leaks, though few timings show it
;   a branch on each of four bits          leaks in nearly every timing
;   a table lookup for the other four      costs no time: there is no cache

#define CORE crc32_leaky
DIGEST_BYTES  = 4
BLOCK_BYTES   = 1
CONTEXT_BYTES = 4
POLYNOMIAL    = 0xedb88320

#include "../common/avr.inc"
#include "../common/markers.inc"

CRC = 18                        ; r18-r21, low byte first

    region state, context, 0, CONTEXT_BYTES, 4

.macro shift_crc
    lsr CRC+3
    ror CRC+2
    ror CRC+1
    ror CRC
.endm

    .text

; block: takes in one byte.
;
;   void CORE_block(uint32_t *crc, const uint8_t *byte);

function block
    state_words r24, 0, 4, crc
    input_block r22, 0, BLOCK_BYTES
    role crc, CRC, 4
    phase absorb
    movw r26, r24
  .irp byte, 0, 1, 2, 3
    ld CRC+\byte, X+
  .endr
    movw r30, r22
    ld r0, Z
    eor CRC, r0
    brne low_bits               ; LEAK: falls through for one byte value in 256

; Eight zero bits would only be shifted out, so move whole bytes.
    phase shortcut
    mov CRC, CRC+1
    mov CRC+1, CRC+2
    mov CRC+2, CRC+3
    clr CRC+3
    rjmp store_crc

low_bits:
    phase low_bits
    ldi r22, 4
1:  shift_crc
    brcc 2f                     ; LEAK: a 1 bit takes longer than a 0 bit
  .irp byte, 0, 1, 2, 3
    ldi r23, lo8(POLYNOMIAL >> (8*\byte))
    eor CRC+\byte, r23
  .endr
2:  dec r22
    brne 1b                     ; no leak: the count is public

    phase high_bits
    mov r30, CRC
    andi r30, 0x0f
    lsl r30
    lsl r30
    clr r31
    add_table four_steps
  .rept 4
    shift_crc
  .endr
  .irp byte, 0, 1, 2, 3
    read_table r0               ; a secret address, but always three cycles
    eor CRC+\byte, r0
  .endr

store_crc:
    phase store
  .irp byte, 3, 2, 1, 0
    st -X, CRC+\byte
  .endr
    ret

;   void CORE_init(uint32_t *crc);

function init
    phase init
    movw r26, r24
    ser r18
  .rept CONTEXT_BYTES
    st X+, r18
  .endr
    ret

;   void CORE_update(uint32_t *crc, const uint8_t *data, size_t length);
;
; r17:r16 bytes left   Y data. block keeps r25:r24.

function update
    phase buffer
    save 16, 17
    save 28, 29
    movw r16, r20
    movw r28, r22
    rjmp 2f
1:  movw r22, r28
    call block
    adiw r28, 1
2:  subi r16, 1
    sbci r17, 0
    brcc 1b                     ; no leak: the length is public
    restore 28, 29
    restore 16, 17
    ret

;   void CORE_final(uint32_t *crc, uint8_t digest[4]);

function final
    phase output
    movw r30, r24
    movw r26, r22
  .irp byte, 3, 2, 1, 0
    ldd r18, Z+\byte
    com r18
    st X+, r18
  .endr
    ret

; What four steps of the loop at low_bits make of the values 0 to 15.
four_steps:
    region four_steps, flash, four_steps, 16*4, 4
    .set .Lvalue, 0
  .rept 16
    .set .Lcrc, .Lvalue
  .rept 4
    .set .Lcrc, (.Lcrc >> 1) ^ ((.Lcrc & 1) * POLYNOMIAL)
  .endr
    .long .Lcrc
    .set .Lvalue, .Lvalue + 1
  .endr

#include "../common/one-call.inc"
#include "../common/image.inc"
