; Grøstl-0 at 256 bits: the version of the SHA-3 competition's first two rounds.

#define CORE groestl0_256_asm
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "hash.inc"
#include "permutations.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
