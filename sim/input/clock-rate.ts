import { InputError } from '../errors.ts';

const LEAST_MHZ = 0.001;
const MOST_MHZ = 1000;

/** A clock in MHz. A decimal comma is as good as a point, unless it could also mark thousands. */
export function clockRate(typed: string): number {
  const text = typed.trim().replace(/\s*mhz$/i, '');
  const withPoint = text.replace(',', '.');
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new InputError(
      `"${text}" could mean ${Number(withPoint)} MHz or ${text.replace(',', '')} MHz. Type it without the comma.`,
    );
  }
  const mhz = /^(\d+\.?\d*|\.\d+)$/.test(withPoint) ? Number(withPoint) : NaN;
  if (mhz >= LEAST_MHZ && mhz <= MOST_MHZ) return mhz;
  throw new InputError(`The clock must be a number of MHz from ${LEAST_MHZ} to ${MOST_MHZ}.`);
}
