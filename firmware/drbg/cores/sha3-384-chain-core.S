; The DRBG's own copy of sha3-384-chain.

#define sha3_384_chain sha3_384_chain_drbg_core
#define CORE_FILE "../keccak/sha3-384-chain.S"
#define CHAIN_CORE
#include "../core.inc"
