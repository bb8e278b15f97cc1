; SHA-256 for speed.

#define CORE sha256_fast
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "fast/block.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
