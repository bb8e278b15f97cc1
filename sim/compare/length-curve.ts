/** Cycles against message length. The line is flat but for a step wherever padding needs a new block. */
import type { Machine } from '../chip/engine.ts';
import { messageCycles } from '../core/measure.ts';
import type { CoreLayout } from '../image/manifest.ts';

/** Past the 620 bytes that Cheng et al. discuss. */
export const CURVE_BYTES = 640;

/** A rise below this share of the whole is about three pixels, and is not searched for a step. */
const VISIBLE_SHARE = 0.01;

export interface CurvePoint {
  bytes: number;
  cycles: number;
}

/** Both ends, and both sides of every step, found by halving. Each point is a run of its own. */
export function lengthCurve(machine: Machine, core: CoreLayout): CurvePoint[] {
  const pointAt = (bytes: number): CurvePoint => ({
    bytes,
    cycles: messageCycles(machine, core, bytes),
  });
  const [first, last] = [pointAt(0), pointAt(CURVE_BYTES)];

  function stepsBetween(low: CurvePoint, high: CurvePoint): CurvePoint[] {
    if (high.cycles - low.cycles < VISIBLE_SHARE * last.cycles) return [];
    if (high.bytes - low.bytes === 1) return [low, high];
    const middle = pointAt((low.bytes + high.bytes) >> 1);
    return [...stepsBetween(low, middle), ...stepsBetween(middle, high)];
  }
  return [...new Set([first, ...stepsBetween(first, last), last])];
}
