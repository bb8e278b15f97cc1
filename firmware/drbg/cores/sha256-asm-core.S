; The DRBG's own copy of sha256-asm.

#define sha256_asm sha256_asm_drbg_core
#define CORE_FILE "../sha256/sha256-asm.S"
#include "../core.inc"
