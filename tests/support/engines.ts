import { avr8jsEngine } from '../../sim/chip/chip.ts';
import { DEFAULT_DEVICE } from '../../sim/device/devices.ts';
import { SPL, writePair } from '../../sim/device/memory-map.ts';
import type { Engine } from '../../sim/chip/engine.ts';
import { wasmEngine } from '../../wasm-build/engine.ts';
import { encode, imageOfWords } from './instructions.ts';

export const ENGINES = [avr8jsEngine, wasmEngine];

/** A machine with an empty stack, and a program that ends in BREAK. */
export async function loadProgram(engine: Engine, ...instructions: number[][]) {
  const machine = await engine.load(
    DEFAULT_DEVICE,
    imageOfWords([...instructions.flat(), ...encode('break')]),
  );
  writePair(machine.data, SPL, DEFAULT_DEVICE.ramEnd);
  return machine;
}
