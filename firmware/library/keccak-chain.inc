; The one permutation of the library keccak_chain. Each member's sponge jumps here.

#include "../common/avr.inc"
#include "../common/markers.inc"
STATE_BYTES = 200
BLOCK_BYTES = STATE_BYTES

function shared_block
#include "../keccak/permutation.inc"
