/** Which engine does a job. The site and the command line choose alike. */
import { avr8jsEngine } from '../sim/chip/chip.ts';
import type { Engine, EngineName } from '../sim/chip/engine.ts';
import { tieredEngine, wasmAvailable, wasmEngine } from './engine.ts';

export interface EngineChoice {
  engine: Engine;
  /** Set if WebAssembly was wanted and cannot run; fit to show as it is. */
  fallbackNotice?: string;
}

/** Without a wish, a job starts on avr8js and moves to wasm as it earns the translation. */
export function chooseEngine(wish: EngineName | undefined): EngineChoice {
  if (wish === 'avr8js') return { engine: avr8jsEngine };
  if (wasmAvailable()) return { engine: wish ? wasmEngine : tieredEngine };
  return {
    engine: avr8jsEngine,
    fallbackNotice:
      'WebAssembly is not available here, so avr8js runs instead. It gives the same results, more slowly.',
  };
}
