; block: encrypts the state with the message as the key, and XORs that into it.
;
;   void block(context *ctx, const uint8_t data[64]);
;
; The cipher is twelve Feistel rounds, where A is an AES round and + is XOR:
;
;   F = A(A(A(R + key) + key') + key'')        (L, R) = (R, L + F)
;
; L + F is stored over L and stays in the registers as the next R. The halves
; never move: their pointers change places.
;
; AES r2-r17   r23:r22 R   r25:r24 L   X tables   Y the next key

ROUNDS     = 12
HALF_BYTES = 16
KEY_BYTES  = 16

AES_LEFT    = 18                ; AES rounds still to run in this F
ROUNDS_LEFT = 19
KEYS_MADE   = 20                ; by the nonlinear step
AT_R        = 22
AT_L        = 24

    .section .bss
halves:
    .skip STATE_BYTES
linear_keys:                    ; at first, the message
    .skip 4*KEY_BYTES
nonlinear_keys:
    .skip 4*KEY_BYTES
keys_end:
counter:
    .skip 8

    .text
    region halves, fixed, halves, STATE_BYTES, 4
    region linear_keys, fixed, linear_keys, 4*KEY_BYTES, 4
    region nonlinear_keys, fixed, nonlinear_keys, 4*KEY_BYTES, 4
    region counter, fixed, counter, 8, 4

.macro mark_halves
    state_array R, r22, 0, 4, 4
    state_array L, r24, 0, 4, 4
.endm

.macro load_from_y byte
    ld AES+\byte, Y+
.endm

.macro add_to_l byte
    ld r0, Z
    eor AES+\byte, r0
    st Z+, AES+\byte
.endm

; Copies eight bytes from X to Z, r18 times.
copy_eights:
  .rept 8
    ld r0, X+
    st Z+, r0
  .endr
    dec r18
    brne copy_eights
    ret

block:
    phase load
    input_block r22, 0, BLOCK_BYTES
    save 2, 17
    save 28, 29
    save 24, 25                 ; for the end of the block
    movw r28, r24
    ldi16 26, counter
    rcall bit_count
    ldi16 30, halves            ; L, R = the state
    movw r26, r24
    ldi r18, STATE_BYTES/8
    rcall copy_eights
    movw r26, r22               ; the first four keys
    ldi r18, BLOCK_BYTES/8
    rcall copy_eights
    ldi KEYS_MADE, 0
    rcall nonlinear_step

    phase load
    ldi16 AT_L, halves
    ldi16 AT_R, halves+HALF_BYTES
    movw r28, AT_R
    each_byte load_from_y       ; Y is at the first key
    ldi ROUNDS_LEFT, ROUNDS
    role F, AES, 16

next_round:
    round
    mark_halves
    phase sub_bytes
    ldi AES_LEFT, 3
next_aes_round:
    cpi r28, lo8(keys_end)
    brne 1f
    rcall next_keys
1:  phase sub_bytes
    note shift_by_registers, 4, AES
    use_table sbox
    sub_bytes_with_key 0
    sub_bytes_with_key 2
    subi r28, lo8(-(KEY_BYTES))
    phase mix_columns
    use_table doubles
    mix_column 0
    mix_column 1
    mix_column 2
    mix_column 3
    dec AES_LEFT
    breq 2f
    rjmp next_aes_round

2:  phase feistel
    value F, AES, 16
    movw r30, AT_L
    each_byte add_to_l
    mov r0, AT_L
    mov AT_L, AT_R
    mov AT_R, r0
    dec ROUNDS_LEFT
    breq 3f
    rjmp next_round

; After an even number of rounds, L is in front again.
3:  end_rounds
    mark_halves
    phase add_state
    restore 30, 31              ; the state
    movw r26, AT_L
4:
  .rept 4
    ld r18, X+
    ld r0, Z
    eor r0, r18
    st Z+, r0
  .endr
    cpi r26, lo8(halves+STATE_BYTES)
    brne 4b
    restore 28, 29
    restore 2, 17
    ret
