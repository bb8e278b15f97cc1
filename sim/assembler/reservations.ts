/** Places the room that `.comm` and `.lcomm` ask for. */
import type { Reporter } from './diagnostics.ts';
import { COMMON } from './layout.ts';
import type { Reservation, Unit } from './unit.ts';

const BUCKETS = 4051n;

/** avr-ld places common symbols in the order of its hash table, so their addresses depend on it. */
function bucketOf(name: string): number {
  let hash = 0n;
  for (const code of [...Array.from(name, (letter) => letter.charCodeAt(0)), name.length]) {
    hash = BigInt.asUintN(64, hash + BigInt(code) * 0x20001n);
    hash ^= hash >> 2n;
  }
  return Number(hash % BUCKETS);
}

function inLinkerOrder(commons: Reservation[]): Reservation[] {
  return commons
    .map((common) => ({ common, bucket: bucketOf(common.place.name) }))
    .reverse()
    .sort((left, right) => left.bucket - right.bucket)
    .map(({ common }) => common);
}

export function placeReservations(unit: Unit, reporter: Reporter): void {
  const all = [...unit.reservations.values()];
  const locals = all.filter(({ isLocal }) => isLocal);
  const commons = inLinkerOrder(all.filter(({ isLocal }) => !isLocal));
  for (const { place, site, bytes, alignment, isLocal } of [...locals, ...commons]) {
    reporter.attempt(site, () => {
      const section = unit.sectionNamed(isLocal ? '.bss' : COMMON);
      section.site = site;
      section.align(alignment);
      place.value = { kind: 'address', section, offset: BigInt(section.grow(bytes)) };
    });
  }
}
