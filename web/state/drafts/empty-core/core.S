; An empty core, whose "hash" only adds up the message's bytes.
; Replace the three functions with your own.
;
; Arguments come as avr-gcc passes them: in r25:r24, r23:r22 and r21:r20.
; A function may change r0, r18-r27, r30 and r31. It must leave r1 at 0.

#include <avr/io.h>

#if RAMEND >= 0x1000
#define BUFFER_BYTES 1024
#else
#define BUFFER_BYTES 128
#endif

#define SUM  r18
#define BYTE r19

.global hash_digest_bytes
hash_digest_bytes = 1

.comm hash_context, 1           ; each function's first argument
.comm hash_buffer, BUFFER_BYTES ; the message, and then the digest

.text

; void hash_init(uint8_t *context);
.global hash_init
hash_init:
    movw    ZL, r24
    st      Z, r1
    ret

; void hash_update(uint8_t *context, const uint8_t *data, size_t length);
.global hash_update
hash_update:
    movw    ZL, r24
    movw    XL, r22
    ld      SUM, Z
    rjmp    2f
1:  ld      BYTE, X+
    add     SUM, BYTE
2:  subi    r20, 1
    sbci    r21, 0
    brcc    1b
    st      Z, SUM
    ret

; void hash_final(uint8_t *context, uint8_t *digest);
.global hash_final
hash_final:
    movw    ZL, r24
    movw    XL, r22
    ld      SUM, Z
    st      X, SUM
    ret
