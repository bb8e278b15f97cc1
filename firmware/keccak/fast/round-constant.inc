; ι's constants, worked out by the assembler (FIPS 202, algorithms 5 and 6).

    .set .Lshift_register, 1

; .Lrc = the next bit of rc(t).
.macro next_rc
    .set .Lrc, .Lshift_register & 1
    .set .Lfeedback, (.Lshift_register >> 7) * 0x171
    .set .Lshift_register, (.Lshift_register << 1) ^ .Lfeedback
.endm

; Sets the next round's constant. Its bits 0, 1 and 3 are the lowest of those
; slices, and are stored if they differ from the round before. Its bits 7, 15,
; 31 and 63 are all in slice 7, and go to IOTA7.
.macro next_round_constant number
    forget_constant
  .irp j, 0,1,3
    next_rc
   .if \number == 0
    .set .Lstored\j, -1
   .endif
   .if .Lrc != .Lstored\j
    need_constant .Lrc
    sts round_constant+\j, CONSTANT
    .set .Lstored\j, .Lrc
   .endif
  .endr
    .set .Lbyte, 0
  .irp bit, 7,15,31,63
    next_rc
    .set .Lbyte, .Lbyte | (.Lrc << (\bit / 8))
  .endr
    role RC_slice7, IOTA7, 1
    ldi IOTA7, .Lbyte
.endm
