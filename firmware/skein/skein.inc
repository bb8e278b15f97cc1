; Skein-512, by Ferguson et al.: the block cipher Threefish in a chaining mode.

STATE_BYTES = 64
BLOCK_BYTES = 64
SUBKEYS     = 19
#define WORD_FLOW
#define WORD_BYTES 8

#include "../common/word-banks.inc"
#include "../common/word-state.inc"
#include "chaining.inc"

; A subkey is eight neighbours in a ring of nine key words, and two in a ring of
; three tweak words. Each ring's start is repeated behind its end, so that no
; subkey has to wrap around.
    .section .bss
k:  .skip 8*(9+7)
t:  .skip 8*(3+1)
v:  .skip 2*64
    .text
    region k, fixed, k, 8*(9+7), 8
    region t, fixed, t, 8*(3+1), 8
    region v, fixed, v, 2*64, 8

#include "mix.inc"

; Writes a pair of the cipher's output, XOR the message, to the state at Y.
feed_forward:
    set_turn ODD, 0
    movw r30, MESSAGE
    xor_next EVEN, Z
    xor_next ODD, Z
    movw MESSAGE, r30
    store_next Y, EVEN
    store_next Y, ODD
    ret

; BANK = the constant HIGH:LOW, by way of r18 and r19.
.macro load_constant bank, high, low
    .set .Lpair, \bank
  .irp half, \low, \high
   .irp shift, 0, 16
    ldi16 18, (\half>>\shift)&0xffff
    movw .Lpair, r18
    .set .Lpair, .Lpair + 2
   .endr
  .endr
.endm

; block: encrypts 64 bytes with the state as the key, and the context's tweak.
;
;   void block(context *ctx, const uint8_t data[64]);

block:
    phase key_schedule
    input_block r22, 0, BLOCK_BYTES
    save 2, 17
    save 28, 29
    save 24, 25                 ; for the end of the block

; k[0..7] = the state
; k[8] = C240 ^ k[0] ^ ... ^ k[7]
    movw r26, r24
    ldi16 28, k
    ldi16 30, k+8*9
    holds EVEN, k8
    load_constant EVEN, 0x1bd11bda, 0xa9fc1a22
1:  load_next ODD, X, k
    xor_word EVEN, ODD
    store_next Y, ODD
    store_next Z, ODD           ; the last lands in t[0], for now
    cpi r28, lo8(k+8*8)
    brne 1b
    store_next Y, EVEN

; t[0] = position   t[1] = flags << 56
; t[2] = t[0] ^ t[1]
    ldi16 28, t
    ldi r18, 8
2:  ld r0, X+
    std Y+8*1, r1
    std Y+8*2, r0
    std Y+8*3, r0
    st Y+, r0
    dec r18
    brne 2b
    ld r18, X
    std Y+7, r18
    eor r18, r0
    std Y+8+7, r18

    ldi16 KEY, k
    ldi16 TWEAK, t
    clr SUBKEY
    movw r26, MESSAGE           ; v, read where it lies

eight_rounds:
    start_round 0
    mix 0, 46
    mix 1, 36
    mix 2, 19
    mix 3, 37
    end_round

    start_round 1
    mix 0, 33
    mix 1, 27
    mix 2, 14
    mix 3, 42
    end_round

    start_round 2
    mix 0, 17
    mix 1, 49
    mix 2, 36
    mix 3, 39
    end_round

    start_round 3
    mix 0, 44
    mix 1, 9
    mix 2, 54
    mix 3, 56
    end_round

    start_round 4
    mix 0, 39
    mix 1, 30
    mix 2, 34
    mix 3, 24
    end_round

    start_round 5
    mix 0, 13
    mix 1, 50
    mix 2, 10
    mix 3, 17
    end_round

    start_round 6
    mix 0, 25
    mix 1, 29
    mix 2, 39
    mix 3, 43
    end_round

    start_round 7
    mix 0, 8
    mix 1, 35
    mix 2, 56
    mix 3, 22
    end_round

    cpi SUBKEY, SUBKEYS-1
    breq rounds_done
    rjmp eight_rounds

; The state = (v + the last subkey)
;           ^ the message
rounds_done:
    end_rounds
    state_array v, X, 0, 8, 8
    phase feed_forward
    restore 28, 29              ; the state
    rcall keyed_pair_0
    rcall feed_forward
    rcall keyed_pair_1
    rcall feed_forward
    rcall keyed_pair_2
    rcall feed_forward
    rcall keyed_pair_3
    rcall feed_forward

    restore 28, 29
    restore 2, 17
    ret
