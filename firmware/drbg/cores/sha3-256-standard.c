/* Hash_DRBG over sha3-256-standard. Link it with sha3-256-standard-core.S. */

#define CORE sha3_256_standard
#include "../mechanism.h"
