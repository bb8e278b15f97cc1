; block: Keccak-f[1600], 24 rounds on the state in place (FIPS 202, 3.3).
;
;   void block(uint64_t lanes[25]);
;
; A round of the standard passes over the 200 bytes seven times. Kim, Youn and
; Seo's chain does θ, ρ and π while a lane is in registers, which leaves five:
;
;                 parity   θ            ρ and π      χ and ι
;   SEVEN_PASSES  load     load store   load store   load store
;   the chain     load     load ............ store   load store
;
; BANK0 r8-r15   BANK1 r16-r23   Y lanes   Z C, D and the round constant
;
; Notes for the picture, in which lanes are numbered x + 5y:
;   stay    0                  θ is applied to lane (0,0), which π leaves alone
;   pick_up LANE               the chain's first lane is picked up
;   link    N, FROM, TO        link N (0 to 23) moves lane FROM to lane TO
;   rotate  LANE, BITS, BYTES  ρ starts: BITS paid for (left if positive, right
;                              if negative), then BYTES to the left for free
;   put     TO                 the carried lane is stored
;   chi_row Y                  χ starts on a row

#include "lanes.inc"
#include "links.inc"
#include "frame.inc"

block:
    phase enter
    input_xor r24, 0, BLOCK_BYTES
    enter_permutation
#ifdef FIRST_ROUND_CACHE
    jmp choose_first_round      ; in ../drbg/shortcut.inc
#endif

next_round:
    round
#include "theta-effect.inc"
#ifdef SEVEN_PASSES
#include "theta-apart.inc"
#endif
#include "chain.inc"
#ifdef FIRST_ROUND_CACHE
    brtc after_pi
    call keep_first_round
#endif
after_pi:
#include "chi-iota.inc"
    cpi r30, lo8(round_constants+24*LANE)
    breq 1f
    rjmp next_round

1:  end_rounds
    leave_permutation

#include "chi-row.inc"
#include "round-constants.inc"
