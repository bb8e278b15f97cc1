; hmac_verify: ends an HMAC, and says whether its tag starts with these bytes.
; Every byte is compared, so the time does not tell where a forgery goes wrong.
;
;   bool CORE_hmac_verify(hmac_context *ctx, const uint8_t *tag, size_t length);

SHORTEST_TAG_BYTES = 4

function hmac_verify
    save 28, 29
    open_frame DIGEST_BYTES
    save 20, 23
    movw r22, r28
    call_c hmac_final
    phase compare
    restore 30, 31              ; tag
    restore 26, 27
    clr r24
    mov r20, r26                ; length
    sbiw r26, SHORTEST_TAG_BYTES
    cpi r26, DIGEST_BYTES-SHORTEST_TAG_BYTES+1
    cpc r27, r1
    brsh 2f                     ; too long, or too short and so wrapped round

    movw r26, r28
    clr r18                     ; the bits that have differed
1:  ld r0, Z+
    ld r19, X+
    eor r0, r19
    or r18, r0
    dec r20
    brne 1b
    cpi r18, 1                  ; a borrow only if none has
    adc r24, r1

2:  close_frame DIGEST_BYTES
    restore 28, 29
    return_clean DIGEST_BYTES+8
