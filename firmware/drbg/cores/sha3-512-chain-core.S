; The DRBG's own copy of sha3-512-chain.

#define sha3_512_chain sha3_512_chain_drbg_core
#define CORE_FILE "../keccak/sha3-512-chain.S"
#define CHAIN_CORE
#include "../core.inc"
