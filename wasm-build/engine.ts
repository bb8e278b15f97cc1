/** The fast engine: translates AVR machine code to WebAssembly as it runs. See docs/wasm-engine.md. */
import type { Engine } from '../sim/chip/engine.ts';
import { MODULE_HEADER } from './binary.ts';
import { WasmMachine } from './machine.ts';

/** False where WebAssembly is absent, or where a content security policy forbids compiling it. */
export function wasmAvailable(): boolean {
  try {
    new WebAssembly.Module(Uint8Array.from(MODULE_HEADER));
    return true;
  } catch {
    return false;
  }
}

function engineWith(openingCredit: number): Engine {
  return {
    name: 'wasm',
    load: (device, image) =>
      new Promise((resolve) => {
        const machine = new WasmMachine(device, image);
        machine.credit.earn(openingCredit);
        resolve(machine);
      }),
  };
}

/** Translates only what the cycles run so far have paid for. */
export const tieredEngine = engineWith(0);
/** Translates code when it first runs, whether or not that will pay. */
export const wasmEngine = engineWith(Infinity);
