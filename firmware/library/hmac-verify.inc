; hmac_verify: ends an HMAC, and says whether its tag starts with these bytes.
; Every byte is compared, so the time does not tell where a forgery goes wrong.
;
;   bool CORE_hmac_verify(hmac_context *ctx, const uint8_t *tag, size_t length);

SHORTEST_TAG_BYTES = 4

function hmac_verify
    cpi r20, DIGEST_BYTES+1
    cpc r21, r1
    brlo 1f
    clr r20                     ; too long, and from here on too short

; Room for the right tag, with r23:r22 at its first byte
1:  movw r30, r22
    ldi r18, DIGEST_BYTES
2:  in r22, SPL
    in r23, SPH
    push r1
    dec r18
    brne 2b

    push r20
    save 30, 31
    call_c hmac_final
    phase compare
    restore 30, 31              ; tag
    pop r20                     ; length

; All of the right tag is popped, and its first r20 bytes are compared.
    cpi r20, SHORTEST_TAG_BYTES
    sbc r25, r25                ; the bits that have differed: all, if too short
    ldi r18, DIGEST_BYTES
3:  pop r0
    dec r20
    brmi 4f
    ld r19, Z+
    eor r0, r19
    or r25, r0
4:  dec r18
    brne 3b

    cpi r25, 1                  ; a borrow only if none has
    rol r24                     ; hmac_final left it 0
    return_clean DIGEST_BYTES+8
