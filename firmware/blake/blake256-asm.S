; BLAKE-256, the SHA-3 finalist, without a salt.

#define CORE blake256_asm
DIGEST_BYTES = 32
ROUNDS       = 14

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "blake.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
