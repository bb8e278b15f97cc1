; Blue Midnight Wish 256, as first sent to the SHA-3 competition.

#define CORE bmw256_r1_asm
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "bmw.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
