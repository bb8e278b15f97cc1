; HMAC (FIPS 198-1), over any hash H:
;
;   tag = H((K ^ opad) || H((K ^ ipad) || message))
;         outer           inner
;
; K is the key, or the hash of a key that is longer than a block, filled up to a
; block with zeros. Only lengths decide a branch.
;
; Each note names the hash that runs from there on, with the offset of its
; context: key_hash, inner_hash or outer_hash.

IPAD = 0x36
OPAD = 0x5c

; hmac_init: starts both hashes, each with its block of the key.
;
;   void CORE_hmac_init(hmac_context *ctx, const uint8_t *key, size_t length);
;
; Y context   r17:r16 the key's block, on the stack

function hmac_init
    phase key
    save 16, 17
    save 28, 29
    movw r28, r24
    cpi r20, BLOCK_BYTES+1
    cpc r21, r1
    brlo 1f

    addi16 24, OUTER            ; K = H(key), parked in the outer context
    movw r16, r24
    note key_hash, -1           ; its context is on the stack
    call_c hash
    phase key
    movw r22, r16
    ldi r20, DIGEST_BYTES

; K ^ ipad, pushed from its last byte to its first
1:  movw r26, r22
    add r26, r20
    adc r27, r1
    ldi r18, BLOCK_BYTES
2:  ldi r19, IPAD
    cp r20, r18
    brlo 3f                     ; beyond the key
    ld r0, -X
    eor r19, r0
3:  push r19
    dec r18
    brne 2b
    in r16, SPL
    in r17, SPH
    addi16 16, 1
    note inner_hash, 0
    rcall start_with_key

; K ^ opad
    phase key
    movw r30, r16
    ldi r18, BLOCK_BYTES
    ldi r19, IPAD ^ OPAD
4:  ld r0, Z
    eor r0, r19
    st Z+, r0
    dec r18
    brne 4b
    addi16 28, OUTER
    note outer_hash, OUTER
    rcall start_with_key

    addi16 16, BLOCK_BYTES-1
    set_stack_pointer 16
    restore 28, 29
    restore 16, 17
    clr r24
    return_clean HASH_DEPTH+4

; Starts the hash at Y with the block at r17:r16.
start_with_key:
    movw r24, r28
    call_c init
    ldi r20, BLOCK_BYTES

; The hash at Y takes in r20 bytes from r17:r16.
take_bytes:
    movw r24, r28
    movw r22, r16
    clr r21
    jump_c update

; hmac_update: the inner hash takes in the next part of the message.
;
;   void CORE_hmac_update(hmac_context *ctx, const uint8_t *data, size_t length);

function hmac_update
    note inner_hash, 0
  .if SCRATCH_ON_STACK
    call_c update               ; hmac_final may be called from less deep
    clr r24
    return_clean CORE_DEPTH
  .else
    jump_c update
  .endif

; hmac_final: writes the tag, and wipes. The inner digest passes through the
; tag's own bytes.
;
;   void CORE_hmac_final(hmac_context *ctx, uint8_t tag[DIGEST_BYTES]);
;
; Y context   r17:r16 tag

function hmac_final
    note inner_hash, 0
    save 16, 17
    save 28, 29
    movw r28, r24
    movw r16, r22
    call_c final

    note outer_hash, OUTER
    addi16 28, OUTER
    ldi r20, DIGEST_BYTES
    rcall take_bytes
    movw r24, r28
    movw r22, r16
    call_c final

    movw r24, r28
    addi16 24, -OUTER
    restore 28, 29
    restore 16, 17
    return_wiped HMAC_BYTES, CORE_DEPTH+8
