/** Where the lanes are drawn, and the way from one to another. */
import type { Box } from '../Target.tsx';
import { columnOf, rowOf } from './lanes.ts';

export const CELL_WIDTH = 58;
export const CELL_HEIGHT = 37;
const COLUMN_GAP = 13;
const ROW_GAP = 9;
const LEFT = 25;
const TOP = 14;
const ARROW_LENGTH = 7;
const CORNER = 4;

/** The cards to the right of the lanes. */
export const SIDE_LEFT = 382;
export const SIDE_WIDTH = 216;

export function laneBox(lane: number): Box {
  return {
    x: LEFT + columnOf(lane) * (CELL_WIDTH + COLUMN_GAP),
    y: TOP + rowOf(lane) * (CELL_HEIGHT + ROW_GAP),
    width: CELL_WIDTH,
    height: CELL_HEIGHT,
  };
}

/** Row 0 below the lanes is C's, row 1 is D's. */
export function belowBox(column: number, row: number): Box {
  const { x, y } = laneBox(25 + column);
  return { x, y: y + 29 * row - 1, width: CELL_WIDTH, height: 26 };
}

export type Point = [x: number, y: number];

/** The corners of a way that keeps to the gaps: out at the top or bottom, in at a side. */
export function route(from: number, to: number): Point[] {
  const [source, target] = [laneBox(from), laneBox(to)];
  const isDown = rowOf(to) > rowOf(from) || rowOf(from) === 0;
  const isFromLeft = columnOf(to) > columnOf(from) || columnOf(to) === 4;
  const startX = source.x + CELL_WIDTH / 2;
  const startY = source.y + (isDown ? CELL_HEIGHT : 0);
  const gapY = startY + (isDown ? ROW_GAP : -ROW_GAP) / 2;
  const endX = target.x + (isFromLeft ? 0 : CELL_WIDTH);
  const endY = target.y + CELL_HEIGHT / 2;
  // The far side of the gap, which leaves room for the arrowhead.
  const gapX = endX + (isFromLeft ? -1 : 1) * (COLUMN_GAP - 3.5);
  return [
    [startX, startY],
    [startX, gapY],
    [gapX, gapY],
    [gapX, endY],
    [endX, endY],
  ];
}

function towards([x, y]: Point, [otherX, otherY]: Point, distance: number): string {
  return `${x + Math.sign(otherX - x) * distance} ${y + Math.sign(otherY - y) * distance}`;
}

/** SVG paths for a route: its line, with round corners, and its head. */
export function arrowPaths(points: Point[]): { line: string; head: string } {
  const [lastCorner, tip] = points.slice(-2);
  const corners = points
    .slice(1, -1)
    .map(
      (corner, index) =>
        `L${towards(corner, points[index], CORNER)}Q${corner.join(' ')} ${towards(corner, points[index + 2], CORNER)}`,
    );
  const back = Math.sign(lastCorner[0] - tip[0]) * ARROW_LENGTH;
  return {
    line: `M${points[0].join(' ')}${corners.join('')}`,
    head: `M${tip.join(' ')}l${back} -4.5v9z`,
  };
}
