/** The one reader of counts that users type, in fields, links and options alike. */
import { InputError } from '../errors.ts';
import { grouped } from '../text/numbers.ts';

const LONGEST_SHOWN = 60;

/** Decimal digits, grouped by threes as we print them or not at all. Undefined for anything else. */
export function readWholeNumber(typed: string): number | undefined {
  const digits = /^(\d+|[1-9]\d{0,2}([,_\s]\d{3})+)$/.exec(typed.trim())?.[0];
  const value = Number(digits?.replace(/\D/g, ''));
  return Number.isSafeInteger(value) ? value : undefined;
}

/** The same, with a refusal. `what` starts its sentence. */
export function wholeNumber(what: string, typed: string, least: number, most = Infinity): number {
  const value = readWholeNumber(typed);
  if (value !== undefined && value >= least && value <= most) return value;
  const range = most === Infinity ? `${least} up` : `${least} to ${grouped(most)}`;
  throw new InputError(
    `${what} must be a whole number from ${range}, not "${typed.slice(0, LONGEST_SHOWN)}".`,
  );
}
