; SHA3-384 with θ, ρ and π chained into one step.

#define CORE sha3_384_chain
DIGEST_BYTES = 48
BLOCK_BYTES  = 104              ; the rate
DOMAIN_BYTE  = 0x06             ; the suffix 01, then the first 1

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "sponge.inc"
#include "permutation.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
