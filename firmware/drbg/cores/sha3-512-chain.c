/* Hash_DRBG over sha3-512-chain. Link it with sha3-512-chain-core.S. */

#define CORE sha3_512_chain
#include "../mechanism.h"
