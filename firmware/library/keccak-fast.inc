; The one permutation of the library keccak_fast. Each member's sponge jumps here.

#include "../common/avr.inc"
#include "../common/markers.inc"
#include "../keccak/fast/layout.inc"
BLOCK_BYTES = STATE_BYTES

function shared_block
#include "../keccak/fast/permutation.inc"

    exported CORE, shared_transpose
#include "../keccak/fast/transpose.inc"
