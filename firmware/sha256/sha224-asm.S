; SHA-224 (FIPS 180-4): SHA-256 from another initial state, cut to seven words.

#define CORE sha224_asm
DIGEST_BYTES = 28

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "sha256.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
