/** Which engine does a job. The site and the command line choose alike. */
import { avr8jsEngine } from '../sim/chip/chip.ts';
import type { Engine, EngineName } from '../sim/chip/engine.ts';
import { wasmAvailable, wasmEngine } from './engine.ts';

/** avr8js gets about this far in the time that translating an image takes. */
const SHORT_JOB_CYCLES = 2_000_000;

export interface EngineChoice {
  engine: Engine;
  /** Set if wasm was wanted and cannot run; fit to show as it is. */
  fallbackNotice?: string;
}

/** Without a wish, avr8js takes short jobs, and wasm those of long or unknown length. */
export function chooseEngine(wish: EngineName | undefined, likelyCycles = Infinity): EngineChoice {
  const wanted = wish ?? (likelyCycles <= SHORT_JOB_CYCLES ? 'avr8js' : 'wasm');
  if (wanted === 'avr8js') return { engine: avr8jsEngine };
  if (wasmAvailable()) return { engine: wasmEngine };
  return {
    engine: avr8jsEngine,
    fallbackNotice:
      'WebAssembly is not available here, so avr8js runs instead. It gives the same results, more slowly.',
  };
}
