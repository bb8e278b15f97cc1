; SHA3-384 on a bit-interleaved state, in one pass a round.

#define CORE sha3_384_fast
DIGEST_BYTES = 48
BLOCK_BYTES  = 104              ; the rate
DOMAIN_BYTE  = 0x06             ; the suffix 01, then the first 1

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "fast/sponge.inc"
#include "fast/permutation.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
