import { InputError } from '../errors.ts';
import type { UnmeasuredCore } from '../image/manifest.ts';
import { checkLimit, LIMITS } from '../input/limits.ts';
import { wholeNumber } from '../input/whole-number.ts';

/** How many bytes of output the user asked a core for; its usual number if `typed` is undefined. */
export function outputLength(core: UnmeasuredCore, typed: string | undefined): number {
  if (typed === undefined) return core.digestBytes;
  const length = wholeNumber('The output length', typed, 1);
  if (core.code.squeeze === undefined && length !== core.digestBytes) {
    throw new InputError(
      `${core.algorithmTitle} always gives ${core.digestBytes} bytes. Only SHAKE takes a length.`,
    );
  }
  checkLimit(LIMITS.output, length);
  return length;
}
