/* Hash_DRBG over sha3-384-chain. Link it with sha3-384-chain-core.S. */

#define CORE sha3_384_chain
#include "../mechanism.h"
