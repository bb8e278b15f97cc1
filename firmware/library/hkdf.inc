; hkdf: derives keys from a secret (RFC 5869).
;
;   PRK  = HMAC(salt, secret)
;   T(i) = HMAC(PRK, T(i-1) || info || i)      with T(0) empty
;   out  = T(1) || T(2) || ...
;
;   bool CORE_hkdf(uint8_t *out, size_t out_length,               r24, r22
;                  const uint8_t *salt, size_t salt_length,       r20, r18
;                  const uint8_t *secret, size_t secret_length,   r16, r14
;                  const uint8_t *info, size_t info_length);      r12, r10
;
; PRK keys each T(i) afresh, since a keyed copy would double the frame:
;
;   Y+0   at_t    at_prk   at_hmac          HKDF_FRAME_BYTES
;   | i   | T     | PRK    | HMAC context   |

at_t             = 1
at_prk           = at_t + DIGEST_BYTES
at_hmac          = at_prk + DIGEST_BYTES
HKDF_FRAME_BYTES = at_hmac + HMAC_BYTES

HKDF_OUT  = 6                   ; r7:r6
HKDF_LEFT = 8                   ; r9:r8

.macro point_into_frame low, offset
    movw \low, r28
    addi16 \low, \offset
.endm

.macro call_on_hmac name
    point_into_frame 24, at_hmac
    call_c \name
.endm

function hkdf
    ldi r30, hi8(255*DIGEST_BYTES+1)    ; i is one byte
    cpi r22, lo8(255*DIGEST_BYTES+1)
    cpc r23, r30
    brlo 1f
    clr r24
    ret

1:  phase extract
    save 6, 9
    save 28, 29
    open_frame HKDF_FRAME_BYTES
    movw HKDF_OUT, r24
    movw HKDF_LEFT, r22
    st Y, r1
    movw r22, r20
    movw r20, r18
    call_on_hmac hmac_init
    movw r22, r16
    movw r20, r14
    call_on_hmac hmac_update
    point_into_frame 22, at_prk
    call_on_hmac hmac_final

; Z runs through T, of which r18 bytes are left.
    clr r18
.Lhkdf_next_byte:
    phase expand
    sec
    sbc HKDF_LEFT, r1
    sbc HKDF_LEFT+1, r1
    brcs .Lhkdf_done
    tst r18
    brne 2f
    rcall next_t
2:  movw r26, HKDF_OUT
    ld r0, Z+
    st X+, r0
    movw HKDF_OUT, r26
    dec r18
    rjmp .Lhkdf_next_byte

.Lhkdf_done:
    close_frame HKDF_FRAME_BYTES
    restore 28, 29
    restore 6, 9
    ldi r24, 1
    return_clean HKDF_FRAME_BYTES+8

; T = the next T(i), with Z at its start and r18 = its length.
next_t:
    point_into_frame 22, at_prk
    ldi16 20, DIGEST_BYTES
    call_on_hmac hmac_init
    ld r20, Y                   ; T(0) is empty
    mov r18, r20
    inc r18
    st Y, r18
    cpse r20, r1
    ldi r20, DIGEST_BYTES
    clr r21
    point_into_frame 22, at_t
    call_on_hmac hmac_update
    movw r22, r12
    movw r20, r10
    call_on_hmac hmac_update
    movw r22, r28
    ldi16 20, 1
    call_on_hmac hmac_update
    point_into_frame 22, at_t
    call_on_hmac hmac_final
    point_into_frame 30, at_t
    ldi r18, DIGEST_BYTES
    ret
