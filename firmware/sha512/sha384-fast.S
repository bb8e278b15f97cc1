; SHA-384 for speed.

#define CORE sha384_fast
DIGEST_BYTES = 48

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "family.inc"
#include "fast.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
