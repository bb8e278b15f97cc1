import { InputError } from '../errors.ts';

const LONGEST_SHOWN = 60;

/** Decimal digits, grouped by threes as we print them or not at all. `what` starts a sentence. */
export function wholeNumber(what: string, typed: string, least: number): number {
  const digits = /^(\d+|\d{1,3}([,_]\d{3})+)$/.exec(typed.trim())?.[0];
  const value = Number(digits?.replace(/\D/g, ''));
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new InputError(
    `${what} must be a whole number from ${least} up, not "${typed.slice(0, LONGEST_SHOWN)}".`,
  );
}
