; JH-256, the final version with 42 rounds, on bit slices.

#define CORE jh256_asm
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "hash.inc"
#include "block.inc"
#include "constants.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
