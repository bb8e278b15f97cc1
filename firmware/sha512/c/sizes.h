/* Sizes that the C code and the image's assembly share. */

#define SHA512_STATE_BYTES 64
#define SHA512_BLOCK_BYTES 128
#define SHA512_DIGEST_BYTES 64
#define SHA512_CONTEXT_BYTES 200
