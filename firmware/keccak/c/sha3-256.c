/* SHA3-256 in plain C, step by step as FIPS 202 has it: the baseline that shows
 * what the compiler makes of 64-bit lanes on an 8-bit chip.
 */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "../../common/flash-tables.h"
#include "../../common/markers.h"

#define RATE_BYTES 136
#define DIGEST_BYTES 32
#define ROUNDS 24

typedef struct {
  union {
    uint64_t lanes[25]; /* lane (x,y) is number x + 5y */
    uint8_t bytes[200];
  };
  uint8_t position; /* bytes of this block absorbed */
} sha3_256_c_ctx;

static const TABLE uint64_t round_constants[ROUNDS] = {
    0x0000000000000001, 0x0000000000008082,
    0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001,
    0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088,
    0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b,
    0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080,
    0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080,
    0x0000000080000001, 0x8000000080008008,
};

/* How far ρ rotates each lane. */
static const TABLE uint8_t rho[TABLE_LENGTH(25)] = {
     0,  1, 62, 28, 27,
    36, 44,  6, 55, 20,
     3, 10, 43, 25, 39,
    41, 45, 15, 21,  8,
    18,  2, 61, 56, 14,
};

/* Where π moves each lane: (x,y) goes to (y, 2x+3y). */
static const TABLE uint8_t pi[TABLE_LENGTH(25)] = {
     0, 10, 20,  5, 15,
    16,  1, 11, 21,  6,
     7, 17,  2, 12, 22,
    23,  8, 18,  3, 13,
    14, 24,  9, 19,  4,
};

static uint64_t rotate_left(uint64_t lane, uint8_t bits) {
  return (lane << bits) | (lane >> (-bits & 63));
}

/* Keccak-f[1600] (FIPS 202, 3.3). */
__attribute__((noinline, noclone)) static void block(uint64_t A[25]) {
  uint64_t B[25], C[5];

  MARK_PHASE(enter);
  MARK_REGION(RC, flash, round_constants, sizeof round_constants, 8);
  MARK_REGION(rho_offsets, flash, rho, sizeof rho, 1);
  MARK_REGION(pi_places, flash, pi, sizeof pi, 1);
  MARK_STATE_ARRAY(lane, context, 0, 8, 25);
  MARK_INPUT_XOR(context, 0, RATE_BYTES);

  for (uint8_t round = 0; round < ROUNDS; round++) {
    MARK_ROUND();
    MARK_PHASE(theta_parity);
    for (uint8_t x = 0; x < 5; x++)
      C[x] = A[x] ^ A[x + 5] ^ A[x + 10] ^ A[x + 15] ^ A[x + 20];

    MARK_PHASE(theta);
    for (uint8_t x = 0; x < 5; x++) {
      /* The chip cannot divide, so no % 5. */
      uint64_t left = C[x > 0 ? x - 1 : 4];
      uint64_t right = C[x < 4 ? x + 1 : 0];
      uint64_t D = left ^ rotate_left(right, 1);
      for (uint8_t row = 0; row < 25; row += 5)
        A[x + row] ^= D;
    }

    MARK_PHASE(rho_pi);
    for (uint8_t i = 0; i < 25; i++)
      B[TABLE_BYTE(pi, i)] = rotate_left(A[i], TABLE_BYTE(rho, i));

    MARK_PHASE(chi);
    for (uint8_t row = 0; row < 25; row += 5) {
      uint64_t *a = A + row;
      const uint64_t *b = B + row;
      a[0] = b[0] ^ (~b[1] & b[2]);
      a[1] = b[1] ^ (~b[2] & b[3]);
      a[2] = b[2] ^ (~b[3] & b[4]);
      a[3] = b[3] ^ (~b[4] & b[0]);
      a[4] = b[4] ^ (~b[0] & b[1]);
    }

    MARK_PHASE(iota);
    A[0] ^= TABLE_WORD(round_constants, round);
  }
  MARK_END_ROUNDS();
  MARK_PHASE(leave);
}

void sha3_256_c_init(sha3_256_c_ctx *ctx) {
  MARK_PHASE(init);
  memset(ctx, 0, sizeof *ctx);
}

void sha3_256_c_update(sha3_256_c_ctx *ctx, const uint8_t *data,
                       size_t length) {
  MARK_PHASE(absorb);
  uint8_t position = ctx->position;
  while (length-- > 0) {
    ctx->bytes[position++] ^= *data++;
    if (position == RATE_BYTES) {
      block(ctx->lanes);
      MARK_PHASE(absorb);
      position = 0;
    }
  }
  ctx->position = position;
}

void sha3_256_c_final(sha3_256_c_ctx *ctx, uint8_t *digest) {
  MARK_PHASE(pad);
  ctx->bytes[ctx->position] ^= 0x06; /* the suffix 01, then the first 1 */
  ctx->bytes[RATE_BYTES - 1] ^= 0x80; /* the last 1 */
  block(ctx->lanes);
  MARK_PHASE(squeeze);
  memcpy(digest, ctx->bytes, DIGEST_BYTES);
}

void sha3_256_c_hash(uint8_t *digest, const uint8_t *data, size_t length) {
  sha3_256_c_ctx ctx;
  sha3_256_c_init(&ctx);
  sha3_256_c_update(&ctx, data, length);
  sha3_256_c_final(&ctx, digest);
}
