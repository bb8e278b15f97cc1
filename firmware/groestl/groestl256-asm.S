; Grøstl-256, as tweaked for the final round of the SHA-3 competition.

#define CORE groestl256_asm
#define TWEAKED
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "hash.inc"
#include "permutations.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
