; SHAvite-3 at 256 bits, second-round version, in little flash and RAM.

#define CORE shavite3_256_small
DIGEST_BYTES = 32

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "small/hash.inc"
#include "small/block.inc"
#include "small/schedule.inc"
#include "../common/small-one-call.inc"
#include "../common/image.inc"
