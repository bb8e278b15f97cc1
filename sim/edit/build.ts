/** Assembles a core's edited sources into all that the lab needs to call and debug it. */
import { assemble } from '../assembler/assemble.ts';
import type { Diagnostic } from '../assembler/diagnostics.ts';
import { DEFAULT_DEVICE } from '../device/devices.ts';
import { RAMEND, SRAM_START } from '../device/memory-map.ts';
import type { CoreFiles } from '../run/program.ts';
import { messageOf } from '../errors.ts';
import { readCoreLayout } from '../image/core-layout.ts';
import { buildDebugInfo } from '../image/debug-info.ts';
import type { SourceFile } from '../image/debug-info.ts';
import type { CoreLayout } from '../image/manifest.ts';
import { grouped } from '../text/numbers.ts';

export interface Built extends CoreFiles {
  core: CoreLayout & { flashBytes: number };
}

export type Build =
  { built: Built; diagnostics?: undefined } | { built?: undefined; diagnostics: Diagnostic[] };

const HOST_BUFFER_BYTES = 1024;
const LARGEST_BLOCK_OR_DIGEST = 256;

function checkCallable({ digestBytes, blockBytes, data }: CoreLayout): void {
  for (const [name, bytes] of Object.entries({
    DIGEST_BYTES: digestBytes,
    BLOCK_BYTES: blockBytes,
  })) {
    if (bytes < 1 || bytes > LARGEST_BLOCK_OR_DIGEST)
      throw new Error(`${name} must be from 1 to ${LARGEST_BLOCK_OR_DIGEST}, not ${bytes}.`);
  }
  if (data.bufferBytes !== HOST_BUFFER_BYTES)
    throw new Error(`BUFFER_BYTES must stay ${HOST_BUFFER_BYTES}: the figures are defined on it.`);
  const end = Math.max(data.staticEnd, data.buffer + data.bufferBytes);
  if (end > RAMEND) {
    const sizes = [end, RAMEND + 1].map((address) => grouped(address - SRAM_START));
    throw new Error(
      `Static data takes ${sizes[0]} bytes of the ${sizes[1]} in SRAM, which leaves no stack.`,
    );
  }
  if (Math.min(data.context, data.buffer) < SRAM_START)
    throw new Error('The labels "context" and "buffer" must lie in SRAM.');
}

/** `id` is the original's, which prefixes the exported names. The first source is the entry. */
export function buildEdited(id: string, sources: readonly SourceFile[]): Build {
  const entry = sources[0].path;
  const texts = new Map(sources.map(({ path, text }) => [path, text]));
  const assembly = assemble(entry, (path) => texts.get(path), { IMAGE: '1' });
  if (!assembly.ok) return { diagnostics: assembly.diagnostics };
  const { image, symbols, positions } = assembly;
  try {
    const core = readCoreLayout(id, DEFAULT_DEVICE, symbols, image.length);
    checkCallable(core);
    return { built: { core, image, debug: buildDebugInfo(symbols, positions, assembly.sources) } };
  } catch (error) {
    const message = `This assembles, but not to a core. ${messageOf(error)}`;
    return { diagnostics: [{ path: entry, line: 1, column: 1, message, trail: [] }] };
  }
}
