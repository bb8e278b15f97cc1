import { describeStop } from './chip/stop.ts';
import type { Stop } from './chip/stop.ts';
import type { DebugInfo } from './image/debug-info.ts';
import { sourceLineText } from './image/lookup.ts';

/** Something the user gave is wrong. The message names the cause and is fit to show as it is. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The chip stopped before the function that the host called had returned. */
export class ChipError extends Error {
  override name = 'ChipError';
  readonly stop: Stop;
  private readonly flash: Uint8Array;

  constructor(stop: Stop, flash: Uint8Array, debug?: DebugInfo) {
    super(describeStop(stop, flash, debug && sourceLineText(debug, stop.byteAddress)));
    this.stop = stop;
    this.flash = flash;
  }

  /** The message with the source line, which is worth loading only once something went wrong. */
  messageAt(sourceLine: string | undefined): string {
    return describeStop(this.stop, this.flash, sourceLine);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export type Attempt<Value> =
  { value: Value; problem?: undefined } | { value?: undefined; problem: string };

/** Turns an InputError into a value, for screens that show it and carry on. */
export function attempt<Value>(read: () => Value): Attempt<Value> {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}
