; SHA-512/224 for speed.

#define CORE sha512_224_fast
DIGEST_BYTES = 28

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "family.inc"
#include "fast.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
