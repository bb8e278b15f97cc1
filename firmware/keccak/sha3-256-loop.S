; SHA3-256 with the chain as a loop over a table.

#define CORE sha3_256_loop
DIGEST_BYTES = 32
BLOCK_BYTES  = 136              ; the rate
DOMAIN_BYTE  = 0x06             ; the suffix 01, then the first 1

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "sponge.inc"
#include "loop/permutation.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
