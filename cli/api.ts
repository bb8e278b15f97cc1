/** What `import … from 'avr-hash-lab'` gives. It is bundled as dist/cli/api.js, beside dist/site. */
import { fileURLToPath } from 'node:url';
import type * as Api from '../api/index.js';
import { InputError } from '../sim/errors.ts';
import type { Core, Manifest } from '../sim/image/manifest.ts';
import { findCore } from '../sim/input/core-id.ts';
import { engineName } from '../sim/chip/engine-name.ts';
import { textBytes } from '../sim/input/message.ts';
import { outputLength } from '../sim/core/output-length.ts';
import { CoreRunner } from '../wasm-build/core-runner.ts';
import { coreInfo } from './core-info.ts';
import { loadImage, loadManifest } from './firmware.ts';

const SITE = { siteFolder: fileURLToPath(new URL(/* @vite-ignore */ '../site', import.meta.url)) };

let manifest: Manifest | undefined;
/** Kept, so that an image is translated once however many messages follow. */
const runners = new Map<string, CoreRunner>();

async function cores(): Promise<Core[]> {
  manifest ??= await loadManifest(SITE);
  return manifest.cores;
}

function bytesOf(message: unknown): Uint8Array {
  if (typeof message === 'string') return textBytes(message);
  if (message instanceof Uint8Array) return message;
  throw new InputError('The message must be a string or a Uint8Array.');
}

export const listCores: typeof Api.listCores = async () => (await cores()).map(coreInfo);

export const hash: typeof Api.hash = async (id, message, options = {}) => {
  const core = findCore(await cores(), id);
  const content = bytesOf(message);
  const outputBytes = outputLength(core, options.length?.toString());
  const runner = runners.get(core.id) ?? new CoreRunner(core, await loadImage(SITE, core));
  runners.set(core.id, runner);
  const { engine, bytes, digest, cycles } = await runner.hash(
    { chunks: [content], totalBytes: content.length },
    { outputBytes, engine: engineName(options.engine) },
  );
  return { core: core.id, engine, bytes, digest, cycles };
};
