import { InputError } from '../errors.ts';
import type { UnmeasuredCore } from '../image/manifest.ts';
import { checkLimit, LIMITS } from '../input/limits.ts';

/** How many bytes of output the user asked a core for; its usual number if `typed` is undefined. */
export function outputLength(core: UnmeasuredCore, typed: string | undefined): number {
  if (typed === undefined) return core.digestBytes;
  const length = /^\s*\d+\s*$/.test(typed) ? Number(typed) : 0;
  if (length < 1)
    throw new InputError(
      `The output length must be a whole number of bytes from 1 up, not "${typed}".`,
    );
  if (core.code.squeeze === undefined && length !== core.digestBytes) {
    throw new InputError(
      `${core.algorithmTitle} always gives ${core.digestBytes} bytes. Only SHAKE takes a length.`,
    );
  }
  checkLimit(LIMITS.output, length);
  return length;
}
