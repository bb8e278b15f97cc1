; The DRBG's own copy of sha3-256-standard.

#define sha3_256_standard sha3_256_standard_drbg_core
#define CORE_FILE "../keccak/sha3-256-standard.S"
#include "../core.inc"
