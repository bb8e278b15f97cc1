/** A link of Keccak's chain as a step. The firmware opens each with `note link`. */
import type { Marker } from '../image/markers.ts';
import type { Recording } from './recording.ts';
import type { Direction } from './seek.ts';
import { traceAt } from './trace.ts';

/** The present round may have no link left, and the next, in a DRBG's shortcut, none at all. */
const ROUNDS_SEARCHED = 3;

function opensLink({ kind, name }: Marker): boolean {
  return kind === 'note' && name === 'link';
}

export function hasLinks({ program }: Recording): boolean {
  return program.debug.markers.some(opensLink);
}

/** The start of each link of the round around `cycle`, and the end of the last. */
export function linkStops(recording: Recording, cycle: number): number[] {
  const starts = traceAt(recording, cycle).events.flatMap((event) =>
    opensLink(event.marker) ? event.cycle : [],
  );
  const ends = starts.slice(-1).map((last) => recording.timeline.spanAt('phase', last).end);
  return [...starts, ...ends];
}

export function nextLink(recording: Recording, from: number, direction: Direction): number {
  const { timeline } = recording;
  let cycle = from;
  for (let tried = 0; tried < ROUNDS_SEARCHED; tried++) {
    const stops = linkStops(recording, cycle);
    const stop =
      direction > 0 ? stops.find((each) => each > from) : stops.findLast((each) => each < from);
    if (stop !== undefined) return stop;
    cycle = timeline.nextStart('round', timeline.spanAt('round', cycle).start, direction);
  }
  return cycle;
}
