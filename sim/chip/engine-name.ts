import type { EngineName } from './engine.ts';
import { InputError } from '../errors.ts';

const ENGINE_NAMES: EngineName[] = ['avr8js', 'wasm'];

/** The engine that the user asked for; undefined leaves the choice to the program. */
export function engineName(typed: string | undefined): EngineName | undefined {
  if (typed === undefined) return undefined;
  const name = ENGINE_NAMES.find((known) => known === typed.trim().toLowerCase());
  if (name) return name;
  throw new InputError(
    `There is no engine "${typed.slice(0, 60)}". The engines are ${ENGINE_NAMES.join(' and ')}.`,
  );
}
