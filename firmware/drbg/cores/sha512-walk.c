/* Hash_DRBG over sha512-walk. Link it with sha512-walk-core.S. */

#define CORE sha512_walk
#include "../mechanism.h"
