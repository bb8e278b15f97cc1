; block: encrypts the state with the message as the key, and XORs that into it.
;
; The cipher is twelve Feistel rounds, where A is an AES round and + is XOR:
;
;   F = A(A(A(R + key) + key') + key'')        (L, R) = (R, L + F)
;
; It works in the context, while the old state waits on the stack. L + F is
; stored over L and stays in the registers as the next R, so the halves take
; turns at being L. The keys grow where the message lies; see schedule.inc.
;
; AES r2-r17   r25:r24 the context   Y the next key   Z the S-box

ROUNDS     = 12
HALF_BYTES = 16
KEY_BYTES  = 16

AES_LEFT    = 18                ; AES rounds still to run in this F
ROUNDS_LEFT = 19
KEY         = 20                ; the next key's number, from 0 to 35
COUNT       = 21
CONTEXT     = 24

.macro mark_halves left, right
    state_array R, r24, CONTEXT_STATE+HALF_BYTES*\right, 4, 4
    state_array L, r24, CONTEXT_STATE+HALF_BYTES*\left, 4, 4
.endm

.macro clear_pair byte
  .if (\byte & 1) == 0
    movw AES+\byte, r0
  .endif
.endm

.macro add_and_store byte
    ld r0, X
    eor AES+\byte, r0
    st X+, AES+\byte
.endm

block:
    phase load
    input_block Y, CONTEXT_PENDING, BLOCK_BYTES
    save 2, 17
    movw CONTEXT, r28
    adiw r28, CONTEXT_STATE
    ldi COUNT, STATE_BYTES
1:  ld r0, Y+
    push r0
    dec COUNT
    brne 1b                     ; Y is at the first key

    movw r26, r28               ; R, as 0 + R
    sbiw r26, HALF_BYTES
    clr r0
    each_byte clear_pair
    rcall add_to_memory
    ldi KEY, 0
    ldi ROUNDS_LEFT, ROUNDS
    role F, AES, 16

next_two_rounds:
    round
    mark_halves 0, 1
    rcall f
    rcall add_to_memory
    round
    mark_halves 1, 0
    rcall f
    adiw r26, HALF_BYTES
    rcall add_to_memory
    subi ROUNDS_LEFT, 2
    brne next_two_rounds

    end_rounds
    mark_halves 0, 1
    phase add_state             ; X is behind the state
    ldi COUNT, STATE_BYTES
2:  pop r18
    ld r0, -X
    eor r0, r18
    st X, r0
    dec COUNT
    brne 2b
    movw r28, CONTEXT
    restore 2, 17
    ret

; The AES registers become F of themselves, and X points to the state.
f:
    phase sub_bytes
    ldi AES_LEFT, 3
1:  rcall find_key
    phase sub_bytes
    note shift_by_registers, 4, AES
    use_table sbox
    sub_bytes_with_key 0
    sub_bytes_with_key 2
    adiw r28, KEY_BYTES
    inc KEY
    phase mix_columns
    rcall mix_columns
    dec AES_LEFT
    brne 1b
    phase feistel
    value F, AES, 16
    movw r26, CONTEXT
    adiw r26, CONTEXT_STATE
    ret

mix_columns:
    mix_column 0
    mix_column 1
    mix_column 2
    mix_column 3
    ret

; The AES registers += the 16 bytes at X, and replace them. X moves on.
add_to_memory:
    each_byte add_and_store
    ret
