; Grøstl-0 at 256 bits, in little flash and RAM.

#define CORE groestl0_256_small
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "small/hash.inc"
#include "small/permutation.inc"
#include "../common/small-one-call.inc"
#include "../common/image.inc"
