; SHA-256 (FIPS 180-4) in the least flash and RAM.

#define CORE sha256_small
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "small.inc"
#include "../common/small-one-call.inc"
#include "../common/image.inc"
