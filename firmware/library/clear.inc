; The work of clear_context and return_clean (calls.inc). It is not for C.

; Bytes for each turn of the loop. HMAC has 400 bytes of flash, and half a block's
; cycles for all but its blocks.
  .if SCRATCH_ON_STACK
STRIDE = 2                      ; a slow core
  .else
STRIDE = 5
  .endif

; Clears X bytes below Z, and then the scratch.
function clear_secrets
    phase wipe
  .if HAS_SCRATCH
    rcall clear_below_z
    ldi16 30, SCRATCH_END
    ldi16 26, SCRATCH_BYTES
  .endif
    rjmp clear_below_z

; Clears the registers first, so that an interrupt has no secret to push, and
; then X bytes below the stack pointer. It stops short of static data.
function clear_stack
    phase wipe
    clr r0
    movw r18, r0
    movw r22, r0
    clr r25
    clt
    in r30, SPL
    in r31, SPH
    adiw r30, 1
    movw r20, r30
    subi r20, lo8(__heap_start) ; r21:r20 = the free bytes
    sbci r21, hi8(__heap_start)
    cp r20, r26
    cpc r21, r27
    brsh clear_below_z
    movw r26, r20
    rjmp clear_below_z

; Clears X bytes below Z: a stride at a time, and what is left one by one.
1:
  .rept STRIDE-1
    st -Z, r1
  .endr
2:  st -Z, r1
clear_below_z:
    sbiw r26, STRIDE
    brcc 1b
    adiw r26, STRIDE-1          ; a carry if any byte is left
    brcs 2b
    ret
