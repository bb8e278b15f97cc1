import type { ReactNode } from 'react';
import { memoByValue } from '../memo.ts';
import type { Progress } from './slots-model.ts';

const HEAD = 5;
const COLOURS: Record<Progress, string> = {
  'to-come': 'var(--strong-line)',
  'under-way': 'var(--now)',
  done: 'var(--muted)',
};

export type Point = [x: number, y: number];

/** A line through the points, with a head at the last. It is dashed until something has gone along it. */
export const Arrow = memoByValue(function Arrow({
  points,
  progress,
}: {
  points: Point[];
  progress: Progress;
}): ReactNode {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const angle = Math.atan2(y - fromY, x - fromX);
  const [left, right] = [-0.5, 0.5].map((spread) =>
    [x - HEAD * Math.cos(angle + spread), y - HEAD * Math.sin(angle + spread)].join(' '),
  );
  return (
    <g
      stroke={COLOURS[progress]}
      strokeWidth={progress === 'under-way' ? 2 : 1.2}
      strokeLinejoin="round"
    >
      <polyline
        points={points.join(' ')}
        fill="none"
        strokeDasharray={progress === 'to-come' ? '3 2' : undefined}
      />
      <path d={`M${left}L${x} ${y}L${right}z`} fill={COLOURS[progress]} />
    </g>
  );
});
