; SHA3-256 in plain C: the sizes and regions of c/sha3-256.c, and its image.

DIGEST_BYTES  = 32
BLOCK_BYTES   = 136             ; the rate
CONTEXT_BYTES = 201

#include "../common/avr.inc"
#include "../common/markers.inc"

    region state, context, 0, 200, 8
    region position, context, 200, 1

#include "../common/image.inc"
