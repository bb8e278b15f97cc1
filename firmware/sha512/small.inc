; block: absorbs the pending 128 bytes of the context at Y (FIPS 180-4, 6.4.2).
;
; This is the walk, in the least room. Y slides down one word a round through a
; frame of 16 words on the stack, and after eight rounds the variables go back
; to its top:
;
;   SP+1                     SP+65
;   | .  .  .  .  .  .  .  . | a  b  c  d  e  f  g  h |   round 0
;   | .  .  .  .  .  .  .  a | b  c  d  e  f  g  h  . |   round 1
;   | a  b  c  d  e  f  g  h | .  .  .  .  .  .  .  . |   after round 7
;
; The schedule needs no room at all. Every 16 rounds, the next 16 words replace
; the last 16 in the message block, and stay big-endian as it is.
;
; Y a..h   X W[t]   Z K[t], which also counts the rounds

ROUNDS       = 80
LENGTH_BYTES = 16
STATE_BYTES  = 64
BLOCK_BYTES  = 128
FRAME_BYTES  = 2*STATE_BYTES

#define WORD_BYTES 8
#include "../common/word-banks.inc"
#include "../common/small-padded-hash.inc"

    define_bank SUM, 2
    define_bank WORD, 10
    define_bank COPY, 18

    region state, context, CONTEXT_STATE, STATE_BYTES, 8

#include "small-functions.inc"

; Z = the place of W[t-AGE] in the ring at X, where r28 is 8t.
.macro point_to_w age
    mov r30, r28
  .if \age != 16
    subi r30, 8*\age
    andi r30, BLOCK_BYTES-1
  .endif
    clr r31
    add r30, r26
    adc r31, r27
.endm

; SUM += the big-endian word at Z.
.macro add_w_at_z
  .irp i, LOW_TO_HIGH
    ldd r0, Z+7-\i
    on_byte \i, add, adc, SUM_\i, r0
  .endr
.endm

; Sets the zero flag if the rounds so far are a multiple of COUNT.
.macro test_rounds_done count
    bytes_read COPY, k
    andi COPY, 8*\count-1
.endm

block:
    phase load
    input_block Y, CONTEXT_PENDING, BLOCK_BYTES
    save 2, 17
    movw r26, r28
    adiw r26, CONTEXT_STATE
    in r28, SPL
    in r29, SPH
    addi16 28, -FRAME_BYTES
    set_stack_pointer 28

; a..h = the state, which leaves X at W[0]
    addi16 28, 1+STATE_BYTES
    ldi r30, 8
1:  load_next WORD, X, state
    store_next Y, WORD
    dec r30
    brne 1b
    addi16 28, -STATE_BYTES
    point_to_table k

; t1 = W[t] + K[t] + h + Ch(e, f, g) + Σ1(e)
next_round:
    round
    state_words Y, 0, 8, a, b, c, d, e, f, g, h
    phase t1
    load_next_big_endian SUM, X, t1
    load_next_constant WORD, k
    add_word SUM, WORD
    add_at SUM, Y+8*7
    phase ch
    load WORD, Y+8*4, e
    add_ch_of_word Y+8*5, Y+8*6
    phase big_sigma1
    word_is_big_sigma1
    add_word SUM, WORD
    result SUM, t1

; The next e = d + t1
    phase store
    load WORD, Y+8*3, e
    add_word WORD, SUM
    store Y+8*3, WORD

; The next a = t1 + Maj(a, b, c) + Σ0(a)
    phase maj
    load WORD, Y+0, a
    add_maj_of_word Y+8*1, Y+8*2
    phase big_sigma0
    word_is_big_sigma0
    phase store
    add_word SUM, WORD
    holds SUM, a
    store_below Y, SUM
    test_rounds_done 8
    breq 1f
    rjmp next_round

; Back to the top of the frame. The last round has no need of it.
1:  compare_far_table_place k_end, COPY
    brne 2f
    rjmp rounds_done
2:  phase copy
    ldi COPY, 8
3:
  .rept 8
    ld r0, Y+
    std Y+STATE_BYTES-1, r0
  .endr
    dec COPY
    brne 3b
    test_rounds_done 16
    breq schedule
    rjmp next_round

; W[t] = σ0(W[t-15]) + σ1(W[t-2]) + W[t-7] + W[t-16], for the next 16 rounds
schedule:
    phase schedule
    addi16 26, -BLOCK_BYTES
    push r28
    save 30, 31
    clr r28
next_word:
    phase sigma0
    point_to_w 15
    load_next_big_endian SUM, Z, w_15
    sum_is_sigma0
    phase sigma1
    point_to_w 2
    load_next_big_endian WORD, Z, w_2
    copy_is_sigma1
    phase schedule
    holds SUM, w
    add_word SUM, COPY
    point_to_w 7
    add_w_at_z
    point_to_w 16
    add_w_at_z
    result SUM, w
  .irp i, HIGH_TO_LOW
    st Z+, SUM_\i
  .endr
    subi r28, -8
    brmi 1f                     ; at 128
    rjmp next_word
1:  restore 30, 31
    pop r28
    rjmp next_round

; The state += a..h. X is at the end of the context.
rounds_done:
    end_rounds
    state_words Y, 0, 8, a, b, c, d, e, f, g, h
    phase add_state
    addi16 26, -(BLOCK_BYTES+STATE_BYTES)
    ldi r30, 8
1:  ldi r31, 8
    clc
2:  ld COPY, Y+
    ld r0, X
    adc r0, COPY
    st X+, r0
    dec r31                     ; which leaves the carry alone
    brne 2b
    dec r30
    brne 1b

    adiw r28, STATE_BYTES-1
    set_stack_pointer 28
    movw r28, r26
    addi16 28, -CONTEXT_PENDING
    restore 2, 17
    ret

.macro constant high, low
    .long \low, \high
.endm

    region k, flash, k, 8*ROUNDS, 8
k:
#include "constants.inc"
k_end:

#include "initial-state.inc"
