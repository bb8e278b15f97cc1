; A core in assembly, with no C runtime: the sum of the message's bytes.

    .set hash_digest_bytes, 1
    .comm hash_context, 1
    .comm hash_buffer, 16, 1

    .text
    clr r1
    ldi r16, 0x10
    out 0x3e, r16
    ldi r16, 0xff
    out 0x3d, r16
main:
    rjmp main

hash_init:
    sts hash_context, r1
    ret

hash_update:
    movw r26, r22
    lds r18, hash_context
1:  ld r0, X+
    add r18, r0
    dec r20
    brne 1b
    sts hash_context, r18
    ret

hash_final:
    lds r18, hash_context
    sts hash_buffer, r18
    ret
