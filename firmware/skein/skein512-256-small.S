; Skein-512-256, version 1.3, in the least flash and RAM.

#define CORE skein512_256_small
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "small.inc"
#include "../common/small-one-call.inc"
#include "../common/image.inc"
