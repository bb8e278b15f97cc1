; SHA3-256 (FIPS 202) in the least flash and RAM.

#define CORE sha3_256_small
DIGEST_BYTES = 32
BLOCK_BYTES  = 136              ; the rate
DOMAIN_BYTE  = 0x06             ; the suffix 01, and the first 1

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "small.inc"
#include "../common/small-one-call.inc"
#include "../common/image.inc"
