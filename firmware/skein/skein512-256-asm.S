; Skein-512-256, version 1.3.

#define CORE skein512_256_asm
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "skein.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
