; SHA-512/224 with a pointer that walks over two sets of working variables.

#define CORE sha512_224_walk
DIGEST_BYTES = 28

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "family.inc"
#include "walk.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
