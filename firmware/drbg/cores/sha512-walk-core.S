; The DRBG's own copy of sha512-walk.

#define sha512_walk sha512_walk_drbg_core
#define CORE_FILE "../sha512/sha512-walk.S"
#include "../core.inc"
