/** Places the room that `.comm` and `.lcomm` ask for. */
import type { Reporter } from './diagnostics.ts';
import { COMMON } from './layout.ts';
import type { Unit } from './unit.ts';

const BUCKETS = 4051n;

/** avr-ld places common symbols and stubs in the order of a hash table, so their addresses depend on it. */
function bucketOf(name: string): number {
  let hash = 0n;
  for (const code of [...Array.from(name, (letter) => letter.charCodeAt(0)), name.length]) {
    hash = BigInt.asUintN(64, hash + BigInt(code) * 0x20001n);
    hash ^= hash >> 2n;
  }
  return Number(hash % BUCKETS);
}

export function inLinkerOrder<Item>(items: Item[], nameOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, bucket: bucketOf(nameOf(item)) }))
    .reverse()
    .sort((left, right) => left.bucket - right.bucket)
    .map(({ item }) => item);
}

export function placeReservations(unit: Unit, reporter: Reporter): void {
  const all = [...unit.reservations.values()];
  const locals = all.filter(({ isLocal }) => isLocal);
  const commons = inLinkerOrder(
    all.filter(({ isLocal }) => !isLocal),
    ({ place }) => place.name,
  );
  for (const { place, site, bytes, alignment, isLocal } of [...locals, ...commons]) {
    reporter.attempt(site, () => {
      const section = unit.sectionNamed(isLocal ? '.bss' : COMMON);
      section.site = site;
      section.align(alignment);
      place.value = { kind: 'address', section, offset: BigInt(section.grow(bytes)) };
    });
  }
}
