/** The states of Hash_df's first two hashes after round 0's θ, ρ and π, lane against lane. */
import type { TracedStep } from './trace.ts';

const LANE_BYTES = 8;

export interface LanePair {
  /** For counter 1 and counter 2, low byte first. */
  lanes: [Uint8Array, Uint8Array];
  difference: Uint8Array;
  isEqual: boolean;
}

export interface FirstRounds {
  /** Lane (x,y) is number x + 5y. */
  pairs: LanePair[];
  /** Whether the second state came from the shortcut. */
  reused: boolean;
}

/** Of the latest seeding. Undefined before one, or if the core keeps no whole Keccak lanes. */
export function firstRounds(steps: TracedStep[]): FirstRounds | undefined {
  const hashes = steps.findLast(({ step }) => 'entropy' in step)?.hashes;
  const [first, second] = [0, 1].map((index) => hashes?.[index].firstRound);
  if (!hashes || !first || !second) return undefined;
  const pairs = Array.from({ length: first.length / LANE_BYTES }, (_, lane): LanePair => {
    const [one, other] = [first, second].map((state) =>
      state.subarray(LANE_BYTES * lane, LANE_BYTES * (lane + 1)),
    );
    const difference = one.map((byte, index) => byte ^ other[index]);
    return { lanes: [one, other], difference, isEqual: difference.every((byte) => byte === 0) };
  });
  return { pairs, reused: hashes[1].reused };
}
