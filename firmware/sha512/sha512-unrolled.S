; SHA-512 with the round unrolled eight times.

#define CORE sha512_unrolled
DIGEST_BYTES = 64

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "family.inc"
#include "unrolled.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
