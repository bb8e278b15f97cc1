; update_PF: takes in a part of the message that lies anywhere in flash.
;
;   void CORE_update_PF(context *ctx, uint32_t address, uint32_t length);
;
; Pieces are copied to the stack and passed to update. A core that buffers its
; blocks compresses a whole one where it lies, which saves a second copy. So for
; such a core each piece ends with a block. Define with #define:
;
;   FILL_AT, FILL_MASK   where the context counts its bytes, and BLOCK_BYTES-1;
;                        both 0 for any other core
;   HAS_HMAC             1 if the context may hold a key, else 0
;
; Y context   r9:r8:r17:r16 bytes left

.macro copy_from_flash bytes
  .rept \bytes
#ifdef __AVR_HAVE_ELPMX__
    elpm r0, Z+
#else
    lpm r0, Z+
#endif
    st X+, r0
  .endr
.endm

ADDRESS = 10                    ; r12:r10
ROOM    = 14                    ; r15:r14, the piece on the stack
HIGH    = 8                     ; r9:r8, above r17:r16 in the bytes left

function update_PF
    save 8, 17
    save 28, 29
#ifdef __AVR_HAVE_ELPMX__
    in r0, RAMPZ
    push r0
#endif
    open_frame PIECE_BYTES
    movw ROOM, r28
    movw r28, r24
    movw ADDRESS, r20
    mov ADDRESS+2, r22
    movw HIGH, r18

; r20 = the bytes to the end of a piece, or all that are left
.Lnext_piece:
    movw r30, r28
    subi r30, lo8(-(FILL_AT))
    sbci r31, hi8(-(FILL_AT))
    ld r18, Z
    andi r18, lo8(FILL_MASK)
    andi r18, PIECE_BYTES-1
    ldi r20, PIECE_BYTES
    sub r20, r18
    clr r21
    sub r16, r20
    sbc r17, r1
    sbc HIGH, r1
    sbc HIGH+1, r1
    brcc 1f
    add r20, r16                ; r16 is minus the bytes that lack
    breq .Lno_piece
    clr r16
    clr r17
    movw HIGH, r16

1:  movw r30, ADDRESS
#ifdef __AVR_HAVE_ELPMX__
    out RAMPZ, ADDRESS+2
#endif
    movw r26, ROOM
    mov r18, r20
    rjmp 3f
2:  copy_from_flash 8
3:  subi r18, 8
    brcc 2b
    andi r18, 7
    breq 5f
4:  copy_from_flash 1
    dec r18
    brne 4b
5:  movw ADDRESS, r30
#ifdef __AVR_HAVE_ELPMX__
    in ADDRESS+2, RAMPZ
#endif
    movw r24, r28
    movw r22, ROOM
    call_c update
    rjmp .Lnext_piece

.Lno_piece:
    movw r28, ROOM
    close_frame PIECE_BYTES
#ifdef __AVR_HAVE_ELPMX__
    pop r0
    out RAMPZ, r0
#endif
    restore 28, 29
    restore 8, 17
  .if HAS_HMAC && SCRATCH_ON_STACK
    clr r24                     ; the core ran deeper than hmac_final clears
    return_clean PIECE_DEPTH+CORE_DEPTH
  .else
    ret
  .endif
