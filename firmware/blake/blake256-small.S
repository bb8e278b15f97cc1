; BLAKE-256 without a salt, in the least flash and RAM.

#define CORE blake256_small
DIGEST_BYTES = 32
ROUNDS       = 14

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "small.inc"
#include "../common/small-one-call.inc"
#include "../common/image.inc"
