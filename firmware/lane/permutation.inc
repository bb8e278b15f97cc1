; permute_and_store, permute_and_add: run P or Q on the state at Y, and store
; the result at TARGET or XOR it in there.
;
; A state is two AES states side by side, and one fills the registers. A round
; takes each in turn from Y to Z, and SwapColumns is only where it is stored:
;
;   Y   | x0 x1 x2 x3 | x4 x5 x6 x7 |
;   Z   | x0 x1 x4 x5 | x2 x3 x6 x7 |
;
; AES r2-r17   K r18-r21   X tables   T flag: add

#include "constants.inc"

.macro add_counter_byte byte
    ld r0, X+
    eor AES+\byte, r0
.endm

.macro store_swapped byte
    std Z+\byte+(\byte & 8), AES+\byte
.endm

.macro add_target_byte byte
    ldd r0, Z+\byte+(\byte & 8)
    eor AES+\byte, r0
.endm

permute_and_add:
    set
    rjmp next_round
permute_and_store:
    clt

next_round:
    round
    state_array x, Y, 0, 4, 8, big
    note shift_by_loads, 4
    phase sub_bytes
    role half, AES, 16
    ldi16 30, w0                ; these two take turns,
    sbrc HALVES_LEFT, 1
    ldi r30, lo8(between)
    cpi HALVES_LEFT, 2
    brsh next_half
    movw r30, TARGET            ; but for the last round

next_half:
    phase sub_bytes
    sub_bytes_at_y
    phase mix_columns
    use_table doubles
    mix_column 0
    mix_column 1
    mix_column 2
    mix_column 3
    cpi HALVES_LEFT, 2
    brlo last_round

    phase add_constants
    add_constants
    sbrs HALVES_LEFT, 0
    rjmp swap_columns

; x3 += the counter's high word and, in the next round, its low word.
    phase add_counter
    ldi16 26, counter
    sbrc WHICH_WORD, 2
    ldi r26, lo8(counter+4)
    subi WHICH_WORD, 4
    each_byte add_counter_byte, 12, 4
    rjmp swap_columns

; The last round has neither constants nor counter.
last_round:
    phase add_results
    brtc swap_columns
    each_byte add_target_byte

swap_columns:
    phase swap_columns
    each_byte store_swapped
    subi HALVES_LEFT, 1
    sbrc HALVES_LEFT, 0
    rjmp round_done
    adiw r28, HALF_BYTES
    adiw r30, HALF_BYTES/2
    rjmp next_half

round_done:
    brcs 1f
    movw r28, r30
    subi r28, HALF_BYTES/2
    rjmp next_round
1:  ret
