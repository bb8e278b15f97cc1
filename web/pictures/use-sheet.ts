import type { RefCallback } from 'react';
import { FIGURE_HEIGHT, FIGURE_WIDTH } from './Figure.tsx';
import { useRoom } from './use-room.ts';

/** What a 320 px screen leaves for a drawing. */
const LEAST_WIDTH = 276;

interface Sheet {
  isNarrow: boolean;
  /** By how much the usual layout is taller than `FIGURE_HEIGHT`. */
  stretch: number;
  /** For `Figure`. */
  size: {
    canvasRef: RefCallback<HTMLElement>;
    width: number;
    height: number;
    leastHeight?: number;
  };
}

/**
 * For a drawing with two layouts. The usual one has a fixed width, and may stretch down into its
 * room. The tall one, for a phone, is as wide as its room, and its units are pixels.
 */
export function useSheet(narrowHeight: number, mostStretch = 0): Sheet {
  const [canvasRef, { isNarrow, width, height }] = useRoom();
  const spare = Math.floor((height * FIGURE_WIDTH) / width) - FIGURE_HEIGHT;
  const stretch = isNarrow ? 0 : Math.max(0, Math.min(mostStretch, spare));
  const size = isNarrow
    ? { width: Math.max(LEAST_WIDTH, width), height: narrowHeight, leastHeight: narrowHeight }
    : { width: FIGURE_WIDTH, height: FIGURE_HEIGHT + stretch };
  return { isNarrow, stretch, size: { canvasRef, ...size } };
}
