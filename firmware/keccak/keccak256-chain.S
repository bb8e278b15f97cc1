; Keccak-256 with θ, ρ and π chained into one step.

#define CORE keccak256_chain
DIGEST_BYTES = 32
BLOCK_BYTES  = 136              ; the rate
DOMAIN_BYTE  = 0x01             ; no suffix, only the first 1

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "sponge.inc"
#include "permutation.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
