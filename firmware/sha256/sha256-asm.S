; SHA-256 (FIPS 180-4).

#define CORE sha256_asm
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "sha256.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
