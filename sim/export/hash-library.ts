/** A hash core as a library. */
import type { Feature } from '../device/devices.ts';
import { InputError } from '../errors.ts';
import type { SourceFile } from '../image/debug-info.ts';
import type { Core } from '../image/manifest.ts';
import { compileChecks, placedLow } from './chip-checks.ts';
import { inlineIncludes } from './inline-includes.ts';
import { neededFeatures } from './instructions.ts';
import { cName, footprintOf } from './library.ts';
import type { Example, Files, Footprint, Library } from './library.ts';

const STANDING_WARNINGS: Record<Core['standing'], string[]> = {
  standard: [],
  broken: ['This hash is broken: do not rely on it for security.'],
  study: ['This hash is not a standard. It is here for study and comparison.'],
};

function header(name: string, core: Core, footprint: Footprint, features: Feature[]): string {
  const upper = name.toUpperCase();
  const squeeze = `
/* After final: writes the next length bytes of output, as often as wanted. */
void ${name}_squeeze(${name}_ctx *ctx, uint8_t *out, size_t length);
`;
  const sharing =
    footprint.staticBytes > 0
      ? `Contexts may be used in turn, but scratch memory is
 * static: one call of this library must not interrupt another.`
      : `There is no static data, so an interrupt handler
 * may call this library at any time, with a context of its own.`;
  return `/* ${core.algorithmTitle} (${core.specification}) for the 8-bit AVR. From AVR Hash Lab; MIT licence.
 *
 * All pointers are to RAM. ${sharing}
 */
#ifndef ${upper}_H
#define ${upper}_H

#define ${upper}_DIGEST_BYTES ${core.digestBytes}
#define ${upper}_BLOCK_BYTES ${core.blockBytes}
#define ${upper}_CONTEXT_BYTES ${footprint.contextBytes}

${compileChecks(name, footprint, features)}

#ifndef __ASSEMBLER__
#ifdef __cplusplus
extern "C" {
#endif

/* A message in progress. It may lie at any address, and may be copied. */
typedef struct {
  uint8_t opaque[${upper}_CONTEXT_BYTES];
} ${name}_ctx;

/* Starts a message, whatever ctx held. */
void ${name}_init(${name}_ctx *ctx);

/* Takes in the next part of the message: any length, split anywhere. */
void ${name}_update(${name}_ctx *ctx, const uint8_t *data, size_t length);

/* Ends the message and writes ${upper}_DIGEST_BYTES bytes.
 * Call init before the next message. Nothing is wiped. */
void ${name}_final(${name}_ctx *ctx, uint8_t *digest);
${core.code.squeeze === undefined ? '' : squeeze}
/* init, update and final in one call, with a context on the stack. */
void ${name}_hash(uint8_t *digest, const uint8_t *data, size_t length);

#ifdef __cplusplus
}
#endif
#endif

#endif
`;
}

function assemblyFile(name: string, assembly: string): string {
  const checks = ['CONTEXT_BYTES', 'DIGEST_BYTES'].map(
    (size) => `.if ${size} != ${name.toUpperCase()}_${size}
    .error "${size} has changed: change it in ${name}.h too."
.endif
`,
  );
  return `#include "${name}.h"\n${placedLow(name, assembly)}\n${checks.join('')}`;
}

function example(name: string): Example {
  return {
    name: 'Digest',
    purpose: 'hashes "abc"',
    declarations: `static const uint8_t message[] = {'a', 'b', 'c'};
static ${name}_ctx ctx;
static uint8_t output[${name.toUpperCase()}_DIGEST_BYTES];`,
    calls: [
      { name: 'init', args: '&ctx' },
      { name: 'update', args: '&ctx, message, sizeof message' },
      { name: 'final', args: '&ctx, output' },
    ],
    hasStatus: false,
    label: 'digest',
  };
}

export function hashLibrary(core: Core, sources: SourceFile[]): Library {
  // The assembly file of a C core only describes it to the lab.
  const cFile = sources.find(({ path }) => path.endsWith('.c'));
  const entry = cFile ?? sources.find(({ path }) => path.endsWith('.S'));
  if (!entry) throw new InputError(`The sources of ${core.id} have no .S or .c file.`);
  const text = inlineIncludes(entry, sources);
  const apart = sources.find(({ path }) => !cFile && !text.includes(`==== ${path} `));
  if (apart)
    throw new InputError(
      `A library is made of ${entry.path} and what it names with #include "…", and ${apart.path} is not among that.`,
    );
  // An edit may rename the functions, so that the core links beside its original.
  const name = /^[ \t]*#[ \t]*define[ \t]+CORE[ \t]+(\w+)/m.exec(text)?.[1] ?? cName(core.id);
  const code: Files = cFile ? { [`${name}.c`]: text } : { [`${name}.S`]: assemblyFile(name, text) };
  const footprint = footprintOf(core, core.data.bufferBytes);
  const features = neededFeatures(sources);

  return {
    name,
    title: core.algorithmTitle,
    summary: `Specification: ${core.specification}. ${core.summary}`,
    warnings: [...STANDING_WARNINGS[core.standing], ...(core.remark ? [core.remark] : [])],
    ...footprint,
    sources: { [`${name}.h`]: header(name, core, footprint, features), ...code },
    features,
    hasCompiledTables: cFile !== undefined,
    example: example(name),
    cycles: [
      [`One block of ${core.blockBytes} bytes`, core.blockCycles],
      ['A message of 500 bytes', core.cycles500],
    ],
    limits: ['Neither the context nor the scratch memory is wiped after a message.'],
  };
}
