; block: Ascon-p[12] (NIST SP 800-232, 3) on the context at Y.
;
;   0      CONTEXT_STATE
;   | used | x0 | x1 | x2 | x3 | x4 |
;
; The state is only 40 bytes, and a block only 8, so the cost is in cycles: the
; round is written out in full, and x1 stays in registers through all twelve.

STATE_BYTES = 40

#define WORD_FLOW
#define WORD_BYTES 8
#include "../common/word-banks.inc"
#include "../common/small-sponge.inc"

    define_bank X1, 2
    define_bank WORD, 10
    define_bank COPY, 18
CONSTANT = 26                   ; 0xf0, 0xe1, ... 0x4b

at_x0 = CONTEXT_STATE
at_x1 = at_x0 + 8
at_x2 = at_x0 + 16
at_x3 = at_x0 + 24
at_x4 = at_x0 + 32

    region state, context, CONTEXT_STATE, STATE_BYTES, 8

; init: starts a message.
;
;   void CORE_init(context *ctx);

function init
    phase init
    movw r26, r24
    st X+, r1
    point_to_table initial_state
    copy_from_table STATE_BYTES, r18
    ret

; The S-box on byte I of the five words, which is eight S-boxes side by side.
; With p = x1 ^ x2, q = x3 ^ x4 and s = x0 ^ x4, the standard's formulas are:
;
;   y0 = q ^ (x1 | (x2 ^ s))      y1 = s ^ (p | (x1 ^ x3))
;   y2 = p ^ ~(x4 & q)            y3 = p ^ (x0 | q)
;   y4 = q ^ (x1 & ~s)

BYTE_X0 = 18                    ; beside x3, so that one MOVW copies both
BYTE_X3 = 19
BYTE_S  = 20
BYTE_Q  = 21
BYTE_X2 = 22
BYTE_X4 = 23
BYTE_P  = 24

.macro substitute_byte i
    ldd BYTE_X0, Y+at_x0+\i
    ldd BYTE_X2, Y+at_x2+\i
    ldd BYTE_X3, Y+at_x3+\i
    ldd BYTE_X4, Y+at_x4+\i
  .if \i == 0
    eor BYTE_X2, CONSTANT
  .endif
    mov BYTE_P, X1_\i
    eor BYTE_P, BYTE_X2
    movw BYTE_S, BYTE_X0
    eor BYTE_S, BYTE_X4
    eor BYTE_Q, BYTE_X4

    eor BYTE_X2, BYTE_S         ; y0
    or BYTE_X2, X1_\i
    eor BYTE_X2, BYTE_Q
    std Y+at_x0+\i, BYTE_X2
    and BYTE_X4, BYTE_Q         ; y2
    com BYTE_X4
    eor BYTE_X4, BYTE_P
    std Y+at_x2+\i, BYTE_X4
    or BYTE_X0, BYTE_Q          ; y3
    eor BYTE_X0, BYTE_P
    std Y+at_x3+\i, BYTE_X0
    mov r0, BYTE_S              ; y4
    com r0
    and r0, X1_\i
    eor r0, BYTE_Q
    std Y+at_x4+\i, r0
    eor X1_\i, BYTE_X3          ; y1
    or X1_\i, BYTE_P
    eor X1_\i, BYTE_S
.endm

; BANK ^= ROTR FIRST (BANK) ^ ROTR SECOND (BANK). The second rotation carries on
; from the bits that the first has paid for.
.macro diffuse bank, first, second, again
    copy COPY, \bank, copy
    rotr COPY, \first
    xor_word \bank, COPY
    rotr COPY, (\second-\first)&63, \again
    xor_word \bank, COPY
.endm

.macro diffuse_at at, name, first, second, again
    note part_diffusion
    load WORD, Y+\at, \name
    diffuse WORD, \first, \second, \again
    store Y+\at, WORD
.endm

block:
    phase load
    input_xor Y, CONTEXT_STATE, BLOCK_BYTES
    save 2, 17
    load X1, Y+at_x1, x1
    ldi CONSTANT, 0xf0

next_round:
    round
    state_words context, at_x0, 8, x0
    state_words fixed, X1, 8, x1
    state_words context, at_x2, 8, x2, x3, x4
    phase substitution
  .irp i, LOW_TO_HIGH
    substitute_byte \i
  .endr

    phase diffusion
    diffuse_at at_x0, x0, 19, 28
    note part_diffusion
    diffuse X1, 39, 61
    diffuse_at at_x2, x2, 1, 6
    diffuse_at at_x3, x3, 17, 10, again
    diffuse_at at_x4, x4, 41, 7

    subi CONSTANT, 15
    cpi CONSTANT, 0xf0-15*12
    breq 1f
    rjmp next_round

1:  end_rounds
    phase store
    store Y+at_x1, X1
    state_words context, at_x1, 8, x1
    restore 2, 17
    ret

; The permutation of the initial value 0x0000080100cc0002 and four zero words
; (SP 800-232, 5.1). Stored, it saves each message one permutation.
    region initial_state, flash, initial_state, STATE_BYTES, 8
initial_state:
    .long 0xe934d681, 0x9b1e5494  ; x0, low half first
    .long 0x333751d2, 0x4bc3a01e
    .long 0x6b34b81a, 0xae65396c
    .long 0xd56a4db3, 0x3c7fd4a4
    .long 0x06c5976d, 0x1a5c4649
