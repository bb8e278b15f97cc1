/* Calls every function of the library N, and prints what each gives. It starts from a dirty RAMPZ. */
#include <avr/pgmspace.h>
#include <string.h>
#include HEADER
#include "board.h"

static const char in_flash[] PROGMEM = MESSAGE;
#define LENGTH (sizeof in_flash - 1)
static uint8_t out[M(DIGEST_BYTES) + 1];
static const uint8_t abc[] = "abc";

static void report(const char *name, size_t length) {
  for (char character; (character = *name++);) print_char(character);
  print_char(' ');
  print_hex(out, length);
  print("\r\n");
}

static __attribute__((noinline)) void from_flash(void) {
  N(ctx) ctx;
  N(init)(&ctx);
  N(update)(&ctx, abc, 3);
  uint32_t address = pgm_get_far_address(in_flash);
  N(update_PF)(&ctx, address, 0);
  N(update_PF)(&ctx, address, LENGTH - 9);
  if (address + LENGTH <= 0x10000) N(update_P)(&ctx, in_flash + LENGTH - 9, 9);
  else N(update_PF)(&ctx, address + LENGTH - 9, 9);
  N(final)(&ctx, out);
  report("flash", M(DIGEST_BYTES));
}

/* What SRAM holds after wiping must be the same for any secret. */
static uint8_t secret[3];
extern uint8_t __heap_start[];

static __attribute__((noinline)) void hash_and_wipe(void) {
  N(ctx) ctx;
  N(init)(&ctx);
  N(update)(&ctx, secret, sizeof secret);
  N(final)(&ctx, out);
  N(wipe)(&ctx);
}

/* Leaves out the secret, the output and the live stack. */
static __attribute__((noinline)) uint16_t sum_after(void (*work)(void)) {
  volatile uint8_t *byte;
  for (byte = __heap_start; byte < (uint8_t *)SP; byte++) *byte = 0;
  work();
  uint16_t sum = 0;
  for (byte = (uint8_t *)RAMSTART; byte < (uint8_t *)SP; byte++) {
    if ((size_t)(byte - out) >= sizeof out && (size_t)(byte - secret) >= sizeof secret)
      sum = 31 * sum + *byte;
  }
  return sum;
}

/* The first sum is the second secret. */
static __attribute__((noinline)) void report_wiping(const char *name, void (*work)(void)) {
  volatile uint16_t __attribute__((may_alias)) *first = (void *)secret;
  secret[2]++;
  *first = sum_after(work);
  secret[2]++;
  out[0] = sum_after(work) == *first;
  report(name, 1);
}

#ifdef KEYED
static __attribute__((noinline)) void make_tag(void) { N(hmac)(out, secret, 3, secret, 3); }

/* As the boot loader check does. update_PF runs the core deeper in the stack than hmac_final. */
static __attribute__((noinline)) void tag_flash(void) {
  N(hmac_ctx) ctx;
  N(hmac_init)(&ctx, secret, 3);
  N(update_PF)(&ctx.inner, pgm_get_far_address(in_flash), LENGTH);
  N(hmac_final)(&ctx, out);
}

/* The last piece of flash started at byte 256, and lay deepest. */
static __attribute__((noinline)) void report_piece(void) {
  tag_flash();
  out[0] = 0;
  for (volatile uint8_t *byte = __heap_start; byte < (uint8_t *)SP; byte++)
    out[0] |= byte[0] == MESSAGE[256] && byte[1] == MESSAGE[257] && byte[2] == MESSAGE[258];
  report("piece", 1);
}

static __attribute__((noinline)) void with_key(void) {
  N(hmac_ctx) ctx;
  N(hmac_init)(&ctx, abc, 3);
  N(hmac_update)(&ctx, abc, 2);
  out[0] = N(hmac_verify)(&ctx, out, 16);
  report("verified", 1);
}
#endif

int main(void) {
  start_uart();
#ifdef RAMPZ
  RAMPZ = 1;
#endif
  N(hash)(out, abc, 3);
  report("digest", M(DIGEST_BYTES));
  from_flash();
  report_wiping("wiped", hash_and_wipe);
#ifdef KEYED
  N(hmac)(out, abc, 3, abc, 2);
  report("tag", M(DIGEST_BYTES));
  with_key();
  report_wiping("keyed", make_tag);
  report_wiping("booted", tag_flash);
  report_piece();
#if RAMEND > 0x400
  N(hkdf)(out, sizeof out, abc, 1, abc, 2, abc, 3);
  report("derived", sizeof out);
#endif
#endif
#ifdef RAMPZ
  out[0] = RAMPZ;
  report("rampz", 1);
#endif
  halt();
}
