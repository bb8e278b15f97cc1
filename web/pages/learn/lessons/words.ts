/** Measures of 64-bit words that several lessons share. */
import { sum } from '../../../../sim/sum.ts';
import type { Selection } from '../../../pictures/picture.ts';
import { cyclesOf } from '../tape.ts';
import type { Stretch, Tape } from '../tape.ts';

export const WORD_BYTES = 8;

/** The bits that a sigma function rotates one at a time, as its notes say. */
export function bitsPaid(tape: Tape, within: Stretch): number {
  const bits = tape
    .events(within, 'note')
    .map(({ marker }) =>
      marker.kind === 'note' && marker.name.startsWith('rotate_') ? marker.numbers[1] : 0,
    );
  return sum(bits);
}

export function cyclesPerBit(tape: Tape, sigma: Stretch): number {
  const rotation = tape.note(sigma, 'rotate_left');
  return cyclesOf(rotation) / bitsPaid(tape, rotation);
}

/** How many times over the bytes of a Keccak state are loaded or stored. */
export function passesOver(tape: Tape, within: Stretch, regions = ['state']): number {
  const stateBytes = tape.region('state').addresses.length;
  return Math.round(tape.traffic(within, ...regions).length / stateBytes);
}

export function lanesOf(tape: Tape): Selection[] {
  const { addresses } = tape.region('state');
  return Array.from({ length: addresses.length / WORD_BYTES }, (_, lane) => ({
    label: `lane (${lane % 5},${Math.floor(lane / 5)})`,
    addresses: addresses.slice(WORD_BYTES * lane, WORD_BYTES * (lane + 1)),
  }));
}

/** The lane that is first loaded, or stored, in a stretch. */
export function firstLane(tape: Tape, within: Stretch, kind: 'load' | 'store'): Selection {
  const [{ dataAddress }] = tape.accesses(within, kind, 'state');
  const [base] = tape.region('state').addresses;
  return lanesOf(tape)[Math.floor((dataAddress - base) / WORD_BYTES)];
}
