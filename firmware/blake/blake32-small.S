; BLAKE-32 without a salt, in little RAM. Its round is unrolled for speed.

#define CORE blake32_small
#define UNROLLED
DIGEST_BYTES = 32
ROUNDS       = 10

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "small.inc"
#include "../common/small-one-call.inc"
#include "../common/image.inc"
