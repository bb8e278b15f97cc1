; SHA-512 in plain C: what the image needs around c/sha512.c.

#include "c/sizes.h"
DIGEST_BYTES  = SHA512_DIGEST_BYTES
BLOCK_BYTES   = SHA512_BLOCK_BYTES
CONTEXT_BYTES = SHA512_CONTEXT_BYTES

#include "../common/avr.inc"
#include "../common/markers.inc"

    region state, context, 0, SHA512_STATE_BYTES, 8
    region length, context, SHA512_STATE_BYTES, 8, 8
    region pending, context, SHA512_STATE_BYTES+8, BLOCK_BYTES

#include "../common/image.inc"
