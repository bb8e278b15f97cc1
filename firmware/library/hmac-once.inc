; hmac: the tag of a whole message, with a context on the stack.
;
;   void CORE_hmac(uint8_t *tag, const uint8_t *key, size_t key_length,
;                  const uint8_t *data, size_t length);

function hmac
    save 28, 29
    open_frame HMAC_BYTES
    save 24, 25                 ; tag
    save 18, 19                 ; data
    movw r24, r28
    call_c hmac_init
    movw r24, r28
    restore 22, 23
    movw r20, r16               ; length
    call_c hmac_update
    movw r24, r28
    restore 22, 23
    call_c hmac_final
    close_frame HMAC_BYTES
    restore 28, 29
    ret
