import type { RefCallback } from 'react';
import { FIGURE_HEIGHT, FIGURE_WIDTH } from './Figure.tsx';
import { useRoom } from './use-room.ts';

/** On a phone a unit is then about a pixel. */
export const NARROW_SHEET_WIDTH = 330;

interface Sheet {
  isNarrow: boolean;
  /** For `Figure`. */
  size: {
    canvasRef: RefCallback<HTMLElement>;
    width: number;
    height: number;
    leastHeight?: number;
  };
}

/** For a drawing with two fixed layouts: the usual one, and a tall one for a phone. */
export function useSheet(narrowHeight: number): Sheet {
  const [canvasRef, { isNarrow, width }] = useRoom();
  const leastHeight = Math.ceil((narrowHeight * width) / NARROW_SHEET_WIDTH);
  const size = isNarrow
    ? { width: NARROW_SHEET_WIDTH, height: narrowHeight, leastHeight }
    : { width: FIGURE_WIDTH, height: FIGURE_HEIGHT };
  return { isNarrow, size: { canvasRef, ...size } };
}
