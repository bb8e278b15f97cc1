; SHA-384 with a pointer that walks over two sets of working variables.

#define CORE sha384_walk
DIGEST_BYTES = 48

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "family.inc"
#include "walk.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
