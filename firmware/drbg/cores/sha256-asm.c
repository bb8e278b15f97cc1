/* Hash_DRBG over sha256-asm. Link it with sha256-asm-core.S. */

#define CORE sha256_asm
#include "../mechanism.h"
