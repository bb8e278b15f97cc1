; SHAKE128 with θ, ρ and π chained into one step.

#define CORE shake128_chain
#define EXTENDABLE
DIGEST_BYTES = 32
BLOCK_BYTES  = 168              ; the rate
DOMAIN_BYTE  = 0x1f             ; the suffix 1111, then the first 1

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "sponge.inc"
#include "permutation.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
