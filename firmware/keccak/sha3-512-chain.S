; SHA3-512 with θ, ρ and π chained into one step.

#define CORE sha3_512_chain
DIGEST_BYTES = 64
BLOCK_BYTES  = 72               ; the rate
DOMAIN_BYTE  = 0x06             ; the suffix 01, then the first 1

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "sponge.inc"
#include "permutation.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
