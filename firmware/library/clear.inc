; The ends of return_wiped and return_clean (calls.inc). They are not for C.

; Clears r23:r22 bytes at r25:r24 and the scratch, and runs on.
function clear_all
    phase wipe
    movw r30, r24
    rcall clear_at_z
    ldi16 30, SCRATCH_START
    ldi16 22, SCRATCH_BYTES
    rcall clear_at_z

; Clears the registers first, so that an interrupt has no secret to push, and
; then r21:r20 bytes below the stack pointer. It stops short of static data.
function clear_stack
    phase wipe
    clr r0
    movw r18, r0
    movw r22, r20
    clr r25
    clt
    in r30, SPL
    in r31, SPH
    adiw r30, 1
    movw r26, r30
    subi r26, lo8(__heap_start) ; X = the free bytes
    sbci r27, hi8(__heap_start)
    cp r26, r22
    cpc r27, r23
    brsh 1f
    movw r22, r26
1:  sub r30, r22
    sbc r31, r23

; Clears r23:r22 bytes from Z on, eight at a time while there are that many.
clear_at_z:
    addi16 22, -8
    brcs 3f
  .rept 8
    st Z+, r1
  .endr
    rjmp clear_at_z
2:  st Z+, r1
3:  subi r22, 1                 ; from the rest less 8, down to -9
    cpi r22, -9
    brne 2b
    ret
