; The DRBG's own copy of sha3-256-chain.

#define sha3_256_chain sha3_256_chain_drbg_core
#define CORE_FILE "../keccak/sha3-256-chain.S"
#define CHAIN_CORE
#include "../core.inc"
