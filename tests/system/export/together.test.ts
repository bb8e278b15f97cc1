/** Several exports in one C++ program, at addresses that the lab's images never give them. */
import { describe, expect, test } from 'vitest';
import { STACK_MARGIN_BYTES } from '../../../sim/export/chip-checks.ts';
import { footprintOf } from '../../../sim/export/library.ts';
import { coreById, seededBytes } from '../../support/cores.ts';
import { drbgOver, generate, modelOf } from '../../support/drbgs.ts';
import { exported } from '../../support/exports.ts';
import { referenceHex } from '../../support/references.ts';
import { printed, progmem, useWorkshop } from './workshop.ts';

const MESSAGE = seededBytes(300);
const NOTHING = new Uint8Array(0);
const place = useWorkshop();

const PROGRAMS = {
  'assembly cores beside 70 KB of PROGMEM': {
    progmemBytes: 70_001,
    cores: `sha512-walk sha512-fast sha3-256-fast shake128-chain sha256-asm sha1-asm blake256-asm
      bmw256-r1-asm skein512-256-asm groestl256-asm jh256-asm lane256-asm photon256-asm
      shavite3-256-asm groestl256-small lane256-small`,
    drbgs: [],
  },
  'small cores': {
    progmemBytes: 60_001,
    cores: `sha256-small sha512-small blake256-small skein512-256-small sha3-256-small
      ascon-hash256-small`,
    drbgs: [],
  },
  'C cores, and DRBGs beside their own cores': {
    progmemBytes: 70_001,
    cores: 'sha512-c sha3-256-c sha3-256-chain sha256-asm',
    drbgs: [
      drbgOver('sha3-256-chain', true),
      drbgOver('sha3-256-chain', false),
      drbgOver('sha256-asm'),
    ],
  },
};

const FLAG_SETS = [
  '-O2',
  '-O2 -mrelax',
  '-Os -ffunction-sections -fdata-sections -Wl,--gc-sections',
  '-Os -flto -mrelax -ffunction-sections -fdata-sections -Wl,--gc-sections',
];

function mainFile(hashes: string[], drbgs: string[]) {
  return String.raw`
${[...hashes, ...drbgs].map((name) => `#include <${name}.h>`).join('\n')}
#include "extras/board.h"

static const uint8_t message[] = {${MESSAGE.join()}};
static uint8_t out[64];
extern uint8_t __heap_start[];

static void report(const char *name, size_t length) {
  print(name); print(" "); print_hex(out, length); print("\r\n");
}

/* Paints the free stack first, to see how deep the call goes. */
static __attribute__((noinline)) void
hash(const char *name, void (*function)(uint8_t *, const uint8_t *, size_t), size_t length) {
  volatile uint8_t *top = (uint8_t *)SP, *byte;
  for (byte = __heap_start; byte < top; byte++) *byte = 0xa5;
  function(out, message, sizeof message);
  for (byte = __heap_start; *byte == 0xa5; byte++) {}
  report(name, length);
  print(name); print("_stack "); print_number(top + 1 - byte); print("\r\n");
}

#define GENERATE(name) { \
  static name##_ctx ctx; \
  name##_instantiate(&ctx, message, sizeof message, NULL, 0, NULL, 0); \
  if (name##_generate(&ctx, out, 64, NULL, 0) == DRBG_OK) report(#name, 64); }

/* Every 256 cycles. */
static volatile uint8_t interrupted;
ISR(TIMER0_OVF_vect) { interrupted = 1; }

int main() {
  start_uart();
  TCCR0B = 1 << CS00;
  TIMSK0 = 1 << TOIE0;
  sei();
  ${hashes.map((name) => `hash("${name}", ${name}_hash, ${name.toUpperCase()}_DIGEST_BYTES);`).join('\n')}
  ${drbgs.map((name) => `GENERATE(${name})`).join('\n')}
  out[0] = interrupted;
  report("interrupted", 1);
  halt();
}`;
}

describe.concurrent.each(Object.entries(PROGRAMS))('%s', (_, { progmemBytes, drbgs, ...rest }) => {
  const cores = rest.cores.split(/\s+/).map(coreById);
  const libraries = [...cores, ...drbgs].map(({ id }) => exported(id));
  const names = libraries.map(({ name }) => name);
  const files = Object.assign({}, ...libraries.map((library) => library.files));
  const units = Object.keys(files).filter((path) =>
    names.some((name) => new RegExp(`^src/${name}(_core)?\\.[Sc]$`).test(path)),
  );
  const scripts = Object.fromEntries(
    libraries.map((library) => [`${library.name}.ld`, library.files['extras/fits.ld']]),
  );

  test.each(FLAG_SETS)('%s', async (flags) => {
    const oddBytes = 1 + 62 * FLAG_SETS.indexOf(flags);
    const run = place(files, scripts, {
      'main.cpp': mainFile(names.slice(0, cores.length), names.slice(cores.length)),
      'ballast.S': `${progmem(progmemBytes)}.section .bss\n.skip ${oddBytes}\n`,
    });
    const common = '-mmcu=atmega2560 -Wall -Wextra -Werror -Isrc -DF_CPU=16000000UL -DBAUD=1000000';
    const options = `${common} ${flags}`.split(' ');
    const inputs = ['main.cpp', 'ballast.S', ...units, ...Object.keys(scripts)];
    expect(await run('avr-gcc', ...options, ...inputs, '-o', 'all.elf')).toBe('');
    const lines = printed(await run('simavr', '-m', 'atmega2560', '-f', '16000000', 'all.elf'));

    expect(lines.interrupted).toBe('01');
    cores.forEach((core, index) => {
      expect(lines[names[index]], core.id).toBe(referenceHex(core, MESSAGE));
      if (!flags.startsWith('-O2')) return;
      const { contextBytes, stackBytes } = footprintOf(core, core.data.bufferBytes);
      const beyondContext = Number(lines[`${names[index]}_stack`]) - contextBytes;
      expect(beyondContext, core.id).toBeGreaterThan(0);
      expect(beyondContext, core.id).toBeLessThanOrEqual(stackBytes + STACK_MARGIN_BYTES);
    });
    drbgs.forEach((drbg, index) => {
      const model = modelOf(drbg);
      model.run({
        kind: 'instantiate',
        entropy: MESSAGE,
        nonce: NOTHING,
        personalization: NOTHING,
      });
      expect(lines[names[cores.length + index]]).toBe(model.run(generate(64)).toString('hex'));
    });
  });
});
