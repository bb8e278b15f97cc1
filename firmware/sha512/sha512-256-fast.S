; SHA-512/256 for speed.

#define CORE sha512_256_fast
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "family.inc"
#include "fast.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
