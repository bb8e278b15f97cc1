; block: Keccak-f[1600] (FIPS 202, 3.3) on the context at Y, with each step
; written once, as a loop.
;
;   0      at_lanes                                at_parities
;   | used | row 0 | row 1 | row 2 | row 3 | row 4 | C[0] ... C[4] |
;
; Lane (x, y) lies 8x + 40y bytes behind at_lanes.

ROUNDS      = 24
ROW_BYTES   = 40
STATE_BYTES = 6*ROW_BYTES
#define MARK_BLOCK_END

#include "../common/small-lanes.inc"
#include "../common/small-sponge.inc"

at_lanes    = CONTEXT_STATE
at_parities = at_lanes + 5*ROW_BYTES

PLACE = 16                      ; each step's own counter
ROUND = 17

    region state, context, at_lanes, 5*ROW_BYTES, 8
    region parities, context, at_parities, ROW_BYTES, 8

; init: starts a message. "used" and the lanes are zero.
;
;   void CORE_init(context *ctx);

function init
    phase init
    movw r26, r24
    ldi r18, at_parities
1:  st X+, r1
    dec r18
    brne 1b
    ret

block:
    phase load
    input_xor Y, at_lanes, BLOCK_BYTES
    save 16, 17
    clr ROUND

; θ, first half: C[x] = the XOR of column x. A byte at a time, the five lanes
; of a row are one run of 40 bytes.   Y rows 0, 1   Z rows 2, 3   X row 4, C
next_round:
    round
    state_array lane, context, at_lanes, 8, 25
    phase theta_parity
    movw r30, r28
    addi16 30, 2*ROW_BYTES
    movw r26, r28
    addi16 26, at_lanes+4*ROW_BYTES
    ldi PLACE, ROW_BYTES
1:  ld r18, X
  .irp pointer, Y, Z
    ldd r0, \pointer+at_lanes
    eor r18, r0
    ldd r0, \pointer+at_lanes+ROW_BYTES
    eor r18, r0
  .endr
    adiw r26, ROW_BYTES
    st X+, r18
    sbiw r26, ROW_BYTES
    adiw r28, 1
    adiw r30, 1
    dec PLACE
    brne 1b
    sbiw r28, ROW_BYTES

; θ, second half: column x ^= ROTL 1 (C[x+1]) ^ C[x-1].   PLACE 8x
next_column:
    phase theta_effect
    ldi r26, at_parities+8
    cpi PLACE, 8*4
    brne 1f
    ldi r26, at_parities+8-ROW_BYTES
1:  add r26, PLACE
    point_into_context
    load_next LANE, X, d
    rotate_bits_left LANE, 1
    ldi r26, at_parities-8
    cpse PLACE, r1
    rjmp 2f
    ldi r26, at_parities-8+ROW_BYTES
2:  add r26, PLACE
    point_into_context
    xor_next LANE, X

    phase theta
    ldi r26, at_lanes
    add r26, PLACE
    point_into_context
    ldi r30, 5
3:
  .irp i, LOW_TO_HIGH
    ld r0, X
    eor r0, LANE_\i
    st X+, r0
  .endr
    adiw r26, ROW_BYTES-8
    dec r30
    brne 3b
    subi PLACE, -8
    cpi PLACE, ROW_BYTES
    breq 4f
    rjmp next_column

; ρ and π: 24 lanes move in one cycle. The first is parked over C[0], and then
; each lane moves into the gap that the one before it left.   PLACE the gap
4:  phase rho_pi
    point_to_table moves
    ldi PLACE, at_parities
next_move:
    read_table r26
    push r26
    point_into_context
    load_next LANE, X, lane
    read_table r26
    rotate_lane r26
    mov r26, PLACE
    point_into_context
    store_next X, LANE
    pop PLACE
    cpi PLACE, at_parities
    breq 1f
    rjmp next_move

; χ: A[x] ^= ~A[x+1] & A[x+2], on one byte of each lane of a row at a time.
; r18-r22 A[0..4]   r24-r27, r23 their complements   r0 rows left
1:  phase chi
    movw r30, r28
    ldi PLACE, 5
    mov r0, PLACE
2:  ldi PLACE, 8
3:
  .irp x, 0, 1, 2, 3, 4
    ldd 18+\x, Z+at_lanes+8*\x
  .endr
    movw r24, r18
    movw r26, r20
    mov r23, r22
  .irp x, 0, 1, 2, 3, 4
    com 23+(\x+1)%5
    and 23+(\x+1)%5, 18+(\x+1)%5
  .endr
  .irp x, 0, 1, 2, 3, 4
    eor 18+\x, 23+(\x+2)%5
    std Z+at_lanes+8*\x, 18+\x
  .endr
    adiw r30, 1
    dec PLACE
    brne 3b
    adiw r30, ROW_BYTES-8
    dec r0
    brne 2b

; ι: lane (0, 0) ^= the round's constant, which is packed into one byte.
.macro flip_top_bit byte, packed_bit
    ldd r19, Y+at_lanes+\byte
    sbrc r18, \packed_bit
    subi r19, 0x80
    std Y+at_lanes+\byte, r19
.endm

    phase iota
    point_into_table round_constants, ROUND
    read_table r18
    flip_top_bit 1, 4
    flip_top_bit 3, 5
    flip_top_bit 7, 6
    andi r18, 0x8b
    ldd r19, Y+at_lanes
    eor r19, r18
    std Y+at_lanes, r19

    inc ROUND
    cpi ROUND, ROUNDS
    breq 4f
    rjmp next_round
4:  end_rounds
    restore 16, 17
    ret

; The cycle of π, backwards: each lane's place and its rotation (FIPS 202,
; 3.2.2). Step t of the standard's walk rotates by (t + 1)(t + 2) / 2, and the
; lane that moves to (x, y) comes from (x + 3y, x).
    region moves, flash, moves, 2*25
moves:
    .set .Lx, 1
    .set .Ly, 0
    .set .Lt, 23
  .rept 24
    .set .Lfrom_x, (.Lx + 3*.Ly) % 5
    .set .Ly, .Lx
    .set .Lx, .Lfrom_x
    .byte at_lanes + 8*.Lx + ROW_BYTES*.Ly
    lane_rotation (.Lt+1)*(.Lt+2)/2
    .set .Lt, .Lt - 1
  .endr
    .byte at_parities           ; the parked lane, which is rotated already
    lane_rotation 0

; Only bits 0, 1, 3, 7, 15, 31 and 63 of a round constant can be set. They come
; from an LFSR (FIPS 202, 3.2.5), and the last three are kept in bits 4 to 6.
    region round_constants, flash, round_constants, ROUNDS
round_constants:
    .set .Llfsr, 1
  .rept ROUNDS
    .set .Lpacked, 0
   .irp bit, 0, 1, 3, 7, 4, 5, 6
    .set .Lpacked, .Lpacked | ((.Llfsr & 1) << \bit)
    .set .Llfsr, (.Llfsr << 1) ^ ((.Llfsr >> 7) * 0x171)
   .endr
    .byte .Lpacked
  .endr
