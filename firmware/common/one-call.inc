; Hashes a whole message, with a context on the stack.
;
;   void CORE_hash(uint8_t *digest, const uint8_t *data, size_t length);

function hash
    save 12, 17
    save 28, 29
    movw r12, r24               ; digest
    movw r14, r22               ; data
    movw r16, r20               ; length
    in r28, SPL
    in r29, SPH
    addi16 28, -CONTEXT_BYTES
    set_stack_pointer 28
    adiw r28, 1                 ; SP points below the newest byte

    movw r24, r28
    call init
    movw r24, r28
    movw r22, r14
    movw r20, r16
    call update
    movw r24, r28
    movw r22, r12
    call final

    addi16 28, CONTEXT_BYTES-1
    set_stack_pointer 28
    restore 28, 29
    restore 12, 17
    ret
