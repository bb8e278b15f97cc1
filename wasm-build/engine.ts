/** The fast engine. So far every step falls back to the reference. */
import { Chip } from '../sim/chip/chip.ts';
import type { Engine } from '../sim/engine.ts';

const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

/** False where WebAssembly is absent, or where a content security policy forbids compiling it. */
export function wasmAvailable(): boolean {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
    return true;
  } catch {
    return false;
  }
}

export const wasmEngine: Engine = {
  name: 'wasm',
  load: (image) => Promise.resolve(new Chip(image)),
};
