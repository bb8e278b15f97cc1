/* Hash_DRBG over sha3-256-fast. Link it with sha3-256-fast-core.S. */

#define CORE sha3_256_fast
#include "../mechanism.h"
