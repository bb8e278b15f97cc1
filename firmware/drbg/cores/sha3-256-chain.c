/* Hash_DRBG over sha3-256-chain. Link it with sha3-256-chain-core.S. */

#define CORE sha3_256_chain
#include "../mechanism.h"
