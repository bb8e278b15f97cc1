/* FNV-1a (64 bits) over blocks of 8 bytes, as a user would write a core. */
#include <stddef.h>
#include <stdint.h>
#include "fnv.h"

typedef struct {
    uint64_t sum;
    uint8_t waiting;
    uint8_t pending[8];
} context;

context hash_context;
uint8_t hash_buffer[40];
const uint16_t hash_digest_bytes = 8;

/* Not constant, so start-up has to copy it from flash. */
uint64_t offset_basis = 0xcbf29ce484222325;

__attribute__((noinline)) void hash_block(context *ctx)
{
    /* The compiler names this "mark.1234", as our markers start. */
    static volatile uint8_t mark;
    mark++;
    for (uint8_t i = 0; i < ctx->waiting; i++)
        ctx->sum = mix(ctx->sum, ctx->pending[i]);
    ctx->waiting = 0;
}

void hash_init(context *ctx)
{
    ctx->sum = offset_basis;
    ctx->waiting = 0;
}

void hash_update(context *ctx, const uint8_t *data, size_t length)
{
    while (length--) {
#ifdef LEAK
        if (*data == 0xa7) __asm__ volatile("nop"); /* the leak */
#endif
#ifdef FAULT
        *(volatile uint8_t *)0x2000 = *data; /* the fault */
#endif
        ctx->pending[ctx->waiting++] = *data++;
        if (ctx->waiting == sizeof ctx->pending) hash_block(ctx);
    }
}

void hash_final(context *ctx, uint8_t *digest)
{
    hash_block(ctx);
    for (uint8_t i = 0; i < 8; i++)
        digest[i] = ((uint8_t *)&ctx->sum)[7 - i];
}

int main(void)
{
    for (;;) {}
}
