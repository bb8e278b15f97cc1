; Makes a core a whole program: vectors, start-up, a context and a buffer.
; Include it last. Only the lab's images define IMAGE; a library has none of it.

#ifdef IMAGE

RAMEND       = 0x10ff
VECTORS      = 35
BUFFER_BYTES = 1024

    .section .vectors, "ax", @progbits
vectors:
  .rept VECTORS
    jmp reset                   ; no interrupt is ever enabled
  .endr

reset:
    clr r1                      ; avr-gcc's zero register
    out SREG, r1
    ldi16 28, RAMEND            ; SP is 0 after a reset of this chip
    out SPH, r29
    out SPL, r28

; The chip idles here, and the host calls the core's functions from here.
ready:
    rjmp ready
startup_end:

    .section .bss
context:
    .skip CONTEXT_BYTES
buffer:
    .skip BUFFER_BYTES
static_end:

    .text
    region context, context, 0, CONTEXT_BYTES
    region host_buffer, fixed, buffer, BUFFER_BYTES

#endif
