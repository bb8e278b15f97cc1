; SHA3-256 on a bit-interleaved state, in one pass a round.

#define CORE sha3_256_fast
DIGEST_BYTES = 32
BLOCK_BYTES  = 136              ; the rate
DOMAIN_BYTE  = 0x06             ; the suffix 01, then the first 1

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "fast/sponge.inc"
#include "fast/permutation.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
