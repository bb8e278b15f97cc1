/** Something the user gave is wrong. The message names the cause and is fit to show as it is. */
export class InputError extends Error {
  override name = 'InputError';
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
