; The DRBG's own copy of sha3-256-fast.

#define sha3_256_fast sha3_256_fast_drbg_core
#define CORE_FILE "../keccak/sha3-256-fast.S"
#include "../core.inc"
