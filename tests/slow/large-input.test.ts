import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { jsonLines, sha512 } from '../cli/run.ts';
import { coreById, hashOnChip, seededBytes } from '../support/cores.ts';

const BYTES = 600_000_000;
/** Not a multiple of a block or of the chip's buffer. */
const CHUNK_BYTES = 1_000_000;

test('600 MB, whose length in bits passes 2^32, gives the right digest and exact cycles', async () => {
  const core = coreById('sha512-walk');
  const reference = createHash('sha512');
  function* chunks() {
    for (let done = 0; done < BYTES; done += CHUNK_BYTES) {
      const chunk = seededBytes(CHUNK_BYTES, done);
      reference.update(chunk);
      yield chunk;
    }
  }
  const run = await sha512(['--json'], { stdin: () => ({ chunks: chunks() }) });

  // Every full buffer costs the same, so two short runs on avr8js predict the count.
  const { bufferBytes } = core.data;
  const cyclesOf = (bytes: number) => hashOnChip(core, new Uint8Array(bytes)).cycles;
  const rest = BYTES % bufferBytes;
  const cyclesPerBuffer = cyclesOf(rest + bufferBytes) - cyclesOf(rest);
  const cycles = cyclesOf(rest) + Math.floor(BYTES / bufferBytes) * cyclesPerBuffer;

  expect(cycles).toBeGreaterThan(2 ** 32);
  expect(jsonLines(run.stdout)).toMatchObject([
    { engine: 'wasm', bytes: BYTES, digest: reference.digest('hex'), cycles },
  ]);
});
