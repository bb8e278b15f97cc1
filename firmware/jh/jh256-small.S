; JH-256 in little flash and RAM, for chips down to the ATtiny85.

#define CORE jh256_small
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "small/hash.inc"
#include "small/block.inc"
#include "../common/small-one-call.inc"
#include "../common/image.inc"
