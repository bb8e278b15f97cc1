; The start and the end of a hash whose state is an array of words.
; Define STATE_BYTES and DIGEST_BYTES, and include word-banks.inc first.

    region state, context, 0, STATE_BYTES, WORD_BYTES

; Copies the flash table initial_state to the context at r25:r24, and leaves X
; behind it.
.macro copy_initial_state
    region initial_state, flash, initial_state, STATE_BYTES, WORD_BYTES
    movw r26, r24
    point_to_table initial_state
    ldi r18, STATE_BYTES
1:  read_table r0
    st X+, r0
    dec r18
    brne 1b
.endm

; Copies the digest's words from Y to X, in the byte order ORDER: big or little.
.macro write_digest order
  .if ORDER_\order == ORDER_big
    define_bank DIGEST_WORD, 18
    ldi r30, DIGEST_BYTES/WORD_BYTES
1:  load_next_big_endian DIGEST_WORD, Y
    store_next X, DIGEST_WORD
  .else
    ldi r30, DIGEST_BYTES
1:  ld r0, Y+
    st X+, r0
  .endif
    dec r30
    brne 1b
.endm
