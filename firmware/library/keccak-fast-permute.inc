; permute: Keccak-f[1600] on a state in the byte order of FIPS 202.
;
;   void CORE_permute(uint8_t state[200]);
;
; The permutation wants its lanes interleaved and partly inverted. Each of the
; two undoes itself, and their order does not matter, so one routine converts
; both ways.

#include "../keccak/fast/layout.inc"

function permute
    save 14, 17
    save 28, 29
    movw r28, r24
    rcall convert_state
    movw r24, r28
    call_c shared_block
    rcall convert_state
    restore 28, 29
    restore 14, 17
    ret

; Y the state   Z the lane   r17:r14 a bit for each lane to come
convert_state:
    ldi16 16, INVERTED & 0xffff
    movw r14, r16
    ldi16 16, INVERTED >> 16
    movw r30, r28
    ldi r27, 25
1:  lsr r17
    ror r16
    ror r15
    ror r14
    sbc r0, r0                  ; 0xff if this lane is kept inverted
  .irp i, 0,1,2,3,4,5,6,7
    ldd 18+\i, Z+\i
    eor 18+\i, r0
  .endr
    call_c shared_transpose
  .irp i, 0,1,2,3,4,5,6,7
    st Z+, 18+\i
  .endr
    dec r27
    brne 1b
    ret
