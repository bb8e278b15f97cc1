; SHA-1 (FIPS 180-4). Collisions are known: not for new designs.

#define CORE sha1_asm
DIGEST_BYTES = 20

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "sha1.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
