; PHOTON-256/32/32, a sponge over a 288-bit permutation.

#define CORE photon256_asm
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "sponge.inc"
#include "permutation.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
