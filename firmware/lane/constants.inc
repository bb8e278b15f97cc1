; AddConstants. Four registers from K on hold the next k, high byte first.

TAPS_HIGH = 26                  ; X is free between two AES rounds
TAPS_LOW  = 27

; COLUMN += k, and k moves on. The 272 constants come from a shift register and
; never from the message, so the branch gives nothing away.
.macro add_constant column
  .irp i, 0, 1, 2, 3
    eor AES+4*\column+\i, K+\i
  .endr
    lsr K
    ror K+1
    ror K+2
    ror K+3
    brcc .Lno_feedback\@
    eor K, TAPS_HIGH
    eor K+3, TAPS_LOW
.Lno_feedback\@:
.endm

.macro add_constants
    ldi TAPS_HIGH, 0xd0
    ldi TAPS_LOW, 0x01
    add_constant 0
    add_constant 1
    add_constant 2
    add_constant 3
.endm
