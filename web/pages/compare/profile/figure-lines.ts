/** The figures of the profiled cores, whatever the message, and how the first stands to the second. */
import { figureText } from '../../../../sim/compare/claim.ts';
import { benchOf } from '../../../../sim/core/bench.ts';
import type { Core } from '../../../../sim/image/manifest.ts';
import { grouped, signed } from '../../../../sim/text/numbers.ts';

/** A figure that is not known, as of a user's own firmware, is left out. */
function line(name: string, figures: [number, (value: number) => string][]): string[] {
  const known = figures.filter(([value]) => Number.isFinite(value));
  return known.length > 0
    ? [`${name}: ${known.map(([value, words]) => words(value)).join(' · ')}`]
    : [];
}

function ownLine(core: Core): string[] {
  const { blockCycles, longCyclesPerByte, flashBytes, ramBytes } = benchOf(core, core);
  return line(core.id, [
    [blockCycles, (value) => `${grouped(value)} cycles a block`],
    [longCyclesPerByte, (value) => `${grouped(value)} cycles a byte on long messages`],
    [flashBytes, (value) => `${grouped(value)} bytes of flash`],
    [ramBytes, (value) => `${grouped(value)} bytes of RAM`],
  ]);
}

export function figureLines(core: Core, rival: Core | undefined): string[] {
  if (!rival || rival.id === core.id) return ownLine(core);
  // Blocks of different algorithms are not the same work.
  const rivalBlock = rival.algorithm === core.algorithm ? rival.blockCycles : NaN;
  return [
    ...ownLine(core),
    ...ownLine(rival),
    ...line('The first against the second', [
      [core.blockCycles - rivalBlock, (value) => `${signed(value)} cycles a block`],
      [rivalBlock / core.blockCycles, (value) => `${figureText(value)} times as fast`],
      [core.flashBytes - rival.flashBytes, (value) => `${signed(value)} bytes of flash`],
      [core.ramBytes - rival.ramBytes, (value) => `${signed(value)} bytes of RAM`],
    ]),
  ];
}
