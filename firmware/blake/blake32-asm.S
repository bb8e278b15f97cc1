; BLAKE-32, as in the first two rounds of the SHA-3 competition, without a salt.

#define CORE blake32_asm
DIGEST_BYTES = 32
ROUNDS       = 10

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "blake.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
