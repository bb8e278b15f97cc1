; Goes behind a core, and gives SCRATCH_START and SCRATCH_BYTES their values.

    .section .bss
statics_end:
    .text

; The AES tables hold no secret, and another context may still need them.
  .ifdef sbox_in_flash
SCRATCH_START = doubles + 256
  .else
SCRATCH_START = first_static
  .endif
SCRATCH_BYTES = statics_end - SCRATCH_START
