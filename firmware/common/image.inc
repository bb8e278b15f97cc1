; Makes a core a whole program: vectors, start-up, a context and a buffer.
; Include it last. Only the lab's images define IMAGE; a library has none of it.

#ifdef IMAGE

; For another chip than the ATmega128, the build says where SRAM ends, how many
; vectors there are, and how large a message buffer fits beside the core.
#if defined IMAGE_RAMEND && defined IMAGE_VECTORS && defined IMAGE_BUFFER_BYTES
RAMEND       = IMAGE_RAMEND
VECTORS      = IMAGE_VECTORS
BUFFER_BYTES = IMAGE_BUFFER_BYTES
#elif defined __AVR_ATmega128__
RAMEND       = 0x10ff
VECTORS      = 35
BUFFER_BYTES = 1024
#else
#error For this chip, define IMAGE_RAMEND, IMAGE_VECTORS and IMAGE_BUFFER_BYTES.
#endif

    .section .vectors, "ax", @progbits
vectors:
  .rept VECTORS
#ifdef __AVR_HAVE_JMP_CALL__
    jmp reset                   ; no interrupt is ever enabled
#else
    rjmp reset
#endif
  .endr

reset:
    clr r1                      ; avr-gcc's zero register
    out SREG, r1
    ldi16 28, RAMEND            ; SP is 0 after a reset of older chips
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
