; LANE-256, from the first round of the SHA-3 competition.

#define CORE lane256_asm
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "hash.inc"
#include "block.inc"
#include "permutation.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
