import { avr8jsEngine } from '../../sim/chip/chip.ts';
import { RAMEND, SPL, writePair } from '../../sim/chip/memory-map.ts';
import type { Engine } from '../../sim/engine.ts';
import { wasmEngine } from '../../wasm-build/engine.ts';
import { encode, imageOfWords } from './instructions.ts';

export const ENGINES = [avr8jsEngine, wasmEngine];

/** A machine with an empty stack, and a program that ends in BREAK. */
export async function loadProgram(engine: Engine, ...instructions: number[][]) {
  const machine = await engine.load(imageOfWords([...instructions.flat(), ...encode('break')]));
  writePair(machine.data, SPL, RAMEND);
  return machine;
}
