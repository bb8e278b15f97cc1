/* SHA-512 (FIPS 180-4) in plain C, with the two sets of working variables of
 * Cheng et al. The method is that of walk.inc; the compiler does the rest.
 */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "../../common/flash-tables.h"
#include "sizes.h"
#include "value-markers.h"

#define ROUNDS 80
#define BLOCK_BYTES SHA512_BLOCK_BYTES
#define LENGTH_FIELD_BYTES 16

#include "constants.h"

typedef struct {
  uint64_t state[8];
  uint64_t length; /* in bytes */
  uint8_t pending[BLOCK_BYTES];
} context;

_Static_assert(sizeof(context) == SHA512_CONTEXT_BYTES, "see sizes.h");

enum { A, B, C, D, E, F, G, H };

#ifdef IMAGE
static uint64_t S[16];     /* two sets of working variables */
static uint64_t w[ROUNDS]; /* the message schedule */
#else /* a library's wipe finds both under one name */
uint64_t sha512_c_scratch[16 + ROUNDS] = {0};
#define S (*(uint64_t(*)[16])sha512_c_scratch)
#define w (*(uint64_t(*)[ROUNDS])(sha512_c_scratch + 16))
#endif

#define ROTR(x, n) ((x) >> (n) | (x) << (64 - (n)))
#define SIGMA0(x) (ROTR(x, 1) ^ ROTR(x, 8) ^ (x) >> 7)
#define SIGMA1(x) (ROTR(x, 19) ^ ROTR(x, 61) ^ (x) >> 6)
#define BIG_SIGMA0(x) (ROTR(x, 28) ^ ROTR(x, 34) ^ ROTR(x, 39))
#define BIG_SIGMA1(x) (ROTR(x, 14) ^ ROTR(x, 18) ^ ROTR(x, 41))
#define CH(x, y, z) ((z) ^ ((x) & ((y) ^ (z))))
#define MAJ(x, y, z) ((y) ^ (((x) ^ (y)) & ((z) ^ (y))))

/* Messages and digests have a word's high byte first, and the chip last. */
static void copy_reversed(void *to, const void *from, uint8_t words) {
  uint8_t *out = to;
  const uint8_t *in = from;
  for (; words > 0; words--, out += 8)
    for (uint8_t i = 8; i > 0; i--)
      out[i - 1] = *in++;
}

/* Absorbs one block (FIPS 180-4, 6.4.2). */
static __attribute__((noinline, noclone)) void
block(uint64_t state[8], const uint8_t *data) {
  MARK_PHASE(load);
  MARK_INPUT_BLOCK(data, BLOCK_BYTES);
  MARK_REGION(k, flash, k, sizeof k, 8);
#ifdef IMAGE
  MARK_REGION(S, fixed, S, sizeof S, 8);
  MARK_REGION(w, fixed, w, sizeof w, 8);
#endif
  copy_reversed(w, data, 16);
  uint64_t *v = S + 8; /* a to h */
  memcpy(v, state, 64);

  for (uint8_t t = 0; t < ROUNDS; t++) {
    MARK_VARIABLES(v);
    MARK_ROUND();
    MARK_PHASE(schedule);
    uint64_t *wt = w + t;
    if (t >= 16) {
      MARK_PHASE(sigma0);
      uint64_t sigma0 = SIGMA0(wt[-15]);
      MARK_VALUE(sigma0);
      MARK_PHASE(sigma1);
      uint64_t sigma1 = SIGMA1(wt[-2]);
      MARK_VALUE(sigma1);
      MARK_PHASE(schedule);
      *wt = wt[-16] + sigma0 + wt[-7] + sigma1;
    }

    MARK_PHASE(ch);
    uint64_t ch = CH(v[E], v[F], v[G]);
    MARK_VALUE(ch);
    MARK_PHASE(big_sigma1);
    uint64_t big_sigma1 = BIG_SIGMA1(v[E]);
    MARK_VALUE(big_sigma1);
    MARK_PHASE(t1);
    uint64_t t1 = v[H] + big_sigma1 + ch + TABLE_WORD(k, t) + *wt;
    MARK_VALUE(t1);

    MARK_PHASE(big_sigma0);
    uint64_t big_sigma0 = BIG_SIGMA0(v[A]);
    MARK_VALUE(big_sigma0);
    MARK_PHASE(maj);
    uint64_t maj = MAJ(v[A], v[B], v[C]);
    MARK_VALUE(maj);
    MARK_PHASE(t2);
    uint64_t t2 = big_sigma0 + maj;
    MARK_VALUE(t2);

    MARK_PHASE(store);
    uint64_t new_e = v[D] + t1;
    MARK_VALUE(new_e);
    v[D] = new_e;
    uint64_t new_a = t1 + t2;
    MARK_VALUE(new_a);
    *--v = new_a;

    if (v == S) { /* every eighth round */
      MARK_PHASE(sync);
      v = memcpy(S + 8, S, 64);
    }
  }

  MARK_VARIABLES(v);
  MARK_END_ROUNDS();
  MARK_PHASE(add_state);
  for (uint8_t i = 0; i < 8; i++)
    state[i] += v[i];
}

void sha512_c_init(context *ctx) {
  MARK_PHASE(init);
  for (uint8_t i = 0; i < 8; i++)
    ctx->state[i] = TABLE_WORD(initial_state, i);
  ctx->length = 0;
}

void sha512_c_update(context *ctx, const uint8_t *data, size_t length) {
  MARK_PHASE(buffer);
  uint8_t used = ctx->length % BLOCK_BYTES;
  ctx->length += length;
  while (length > 0) {
    uint8_t piece = BLOCK_BYTES - used;
    if (piece > length)
      piece = length;
    if (piece == BLOCK_BYTES) {
      block(ctx->state, data);
    } else {
      memcpy(ctx->pending + used, data, piece);
      if (used + piece == BLOCK_BYTES)
        block(ctx->state, ctx->pending);
    }
    used = 0;
    data += piece;
    length -= piece;
  }
}

void sha512_c_final(context *ctx, uint8_t *digest) {
  MARK_PHASE(pad);
  uint8_t used = ctx->length % BLOCK_BYTES;
  ctx->pending[used++] = 0x80;
  memset(ctx->pending + used, 0, BLOCK_BYTES - used);
  if (used > BLOCK_BYTES - LENGTH_FIELD_BYTES) {
    block(ctx->state, ctx->pending);
    memset(ctx->pending, 0, BLOCK_BYTES);
  }
  uint64_t bits[2] = {ctx->length >> 61, ctx->length << 3};
  copy_reversed(ctx->pending + BLOCK_BYTES - LENGTH_FIELD_BYTES, bits, 2);
  block(ctx->state, ctx->pending);

  MARK_PHASE(output);
  copy_reversed(digest, ctx->state, SHA512_DIGEST_BYTES / 8);
}

void sha512_c_hash(uint8_t *digest, const uint8_t *data, size_t length) {
  context ctx;
  sha512_c_init(&ctx);
  sha512_c_update(&ctx, data, length);
  sha512_c_final(&ctx, digest);
}
