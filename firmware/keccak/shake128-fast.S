; SHAKE128 on a bit-interleaved state, in one pass a round.

#define CORE shake128_fast
#define EXTENDABLE
DIGEST_BYTES = 32
BLOCK_BYTES  = 168              ; the rate
DOMAIN_BYTE  = 0x1f             ; the suffix 1111, then the first 1

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "fast/sponge.inc"
#include "fast/permutation.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
