/* Uses all that a core's header declared in release 0.1.0, with the types that it had there.
 * The test defines HEADER, N(name) and M(NAME) for one library, and the sizes to expect. */
#include HEADER
#include "print.h"

_Static_assert(M(DIGEST_BYTES) == EXPECTED_DIGEST_BYTES, "digest size");
_Static_assert(M(BLOCK_BYTES) == EXPECTED_BLOCK_BYTES, "block size");
_Static_assert(M(CONTEXT_BYTES) == sizeof(N(ctx)), "context size");

static void (*const init)(N(ctx) *) = N(init);
static void (*const update)(N(ctx) *, const uint8_t *, size_t) = N(update);
static void (*const final)(N(ctx) *, uint8_t *) = N(final);
static void (*const hash)(uint8_t *, const uint8_t *, size_t) = N(hash);
#ifdef SHAKE
static void (*const squeeze)(N(ctx) *, uint8_t *, size_t) = N(squeeze);
#endif

int main(void) {
  static const uint8_t abc[] = "abc";
  uint8_t digest[M(DIGEST_BYTES)];
  N(ctx) first, copy;

  init(&first);
  update(&first, abc, 1);
  copy = first;
  update(&copy, abc + 1, 2);
  final(&copy, digest);
  print("parts", digest, sizeof digest);
#ifdef SHAKE
  squeeze(&copy, digest, 8);
  print("squeezed", digest, 8);
#endif
  hash(digest, abc, 3);
  print("whole", digest, sizeof digest);
  stop();
}
