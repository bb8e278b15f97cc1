; SHA-512 with the working variables moved in every round.

#define CORE sha512_rotate
DIGEST_BYTES = 64

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "family.inc"
#include "rotate.inc"
#include "../common/one-call.inc"
#include "../common/image.inc"
