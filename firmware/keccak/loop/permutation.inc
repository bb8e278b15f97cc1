; block: Keccak-f[1600], 24 rounds on the state in place (FIPS 202, 3.3).
;
;   void block(uint64_t lanes[25]);
;
; These are the five passes of the chain core. Most of that core's flash goes to
; 24 links that differ only in their numbers, and to 16 copies of χ. Here one
; link reads its numbers from a table, and four copies of χ serve all rows.
;
; BANK0 r8-r15   BANK1 r16-r23   X D[x]   Y lanes   Z tables

#include "../lanes.inc"
#include "../frame.inc"
#include "../chi-byte.inc"
#include "link-table.inc"

block:
    phase enter
    input_xor r24, 0, BLOCK_BYTES
    enter_permutation

next_round:
    round
#include "../theta-effect.inc"
#include "chain.inc"

; A[x,y] ^= ~A[x+1,y] & A[x+2,y], on the low halves of a row, then the high
    phase chi
    role row_bytes, A1, 4
    role chi_terms, T0, 4
    role row_byte, A0, 1
    role halves_left, 25, 1
    role unused, BANK0
    point_at_state
    ldi r25, 2*5
    sbiw r28, LANE/2
next_half:
    adiw r28, LANE/2
    chi_byte 0
    chi_byte 1
    chi_byte 2
    chi_byte 3
    dec r25
    breq iota
    sbrs r25, 0
    adiw r28, ROW-LANE          ; both halves are done
    rjmp next_half

; A[0,0] ^= RC[round]
iota:
    phase iota
    point_at_state
    return_to_table round_constants, CONSTANT
    load_next_constant BANK0, lane
    xor_at BANK0, Y+0
    store Y+0, BANK0
    movw CONSTANT, r30
    compare_table_place round_constants+24*LANE
    breq 1f
    rjmp next_round

1:  end_rounds
    leave_permutation

#include "../round-constants.inc"
