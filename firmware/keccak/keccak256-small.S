; Keccak-256 in the least flash and RAM.

#define CORE keccak256_small
DIGEST_BYTES = 32
BLOCK_BYTES  = 136              ; the rate
DOMAIN_BYTE  = 0x01             ; no suffix, only the first 1

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "small.inc"
#include "../common/small-one-call.inc"
#include "../common/image.inc"
