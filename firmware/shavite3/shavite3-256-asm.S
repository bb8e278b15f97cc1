; SHAvite-3 at 256 bits: the second-round version, as corrected in 2010.

#define CORE shavite3_256_asm
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "hash.inc"
#include "block.inc"
#include "schedule.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
