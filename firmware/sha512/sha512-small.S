; SHA-512 (FIPS 180-4) in the least RAM.

#define CORE sha512_small
DIGEST_BYTES = 64

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "small.inc"
#include "../common/small-one-call.inc"
#include "../common/image.inc"
