; SHA-512 for speed.

#define CORE sha512_fast
DIGEST_BYTES = 64

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "family.inc"
#include "fast.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
