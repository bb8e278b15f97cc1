/** From what a user typed to the exact bytes that are hashed. */
import { InputError } from '../errors.ts';
import { parseHexBytes } from './hex-bytes.ts';
import { checkLimit, checkLimitSoFar, LIMITS } from './limits.ts';

export interface TypedMessage {
  format: 'text' | 'hex';
  source: string;
}

/** More than any way of writing hex takes, such as an indented `0x04, `. */
const MOST_CHARACTERS_A_BYTE = 16;

/** UTF-8, with nothing trimmed or normalised. */
export function textBytes(text: string): Uint8Array {
  // TextEncoder would silently hash U+FFFD in its place.
  const lone = /\p{Surrogate}/u.exec(text);
  if (lone) {
    const unit = lone[0].charCodeAt(0).toString(16).toUpperCase();
    throw new InputError(
      `The text has a lone surrogate, U+${unit}, at position ${lone.index + 1}. UTF-8 has no bytes for it.`,
    );
  }
  return new TextEncoder().encode(text);
}

export function messageBytes({ format, source }: TypedMessage): Uint8Array {
  // A paste that is far too long is refused unread.
  checkLimitSoFar(LIMITS.typed, source.length / MOST_CHARACTERS_A_BYTE);
  const bytes = format === 'text' ? textBytes(source) : parseHexBytes(source);
  checkLimit(LIMITS.typed, bytes.length);
  return bytes;
}
