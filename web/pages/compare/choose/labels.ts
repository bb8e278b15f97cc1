/** Places a chart's labels so that none covers another, or a dot. */

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Labelled {
  x: number;
  y: number;
  text: string;
}

/** Of the charts' 11-pixel type, on the wide side. */
const LETTER_WIDTH = 6.5;
const LINE_HEIGHT = 14;
const DOT_RADIUS = 4;
const GAP = 7;

/** In order of preference: which way the label's middle lies from its dot. */
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

export function textWidth(text: string): number {
  return LETTER_WIDTH * text.length;
}

function boxAround(x: number, y: number, halfWidth: number, halfHeight: number): Box {
  return { left: x - halfWidth, right: x + halfWidth, top: y - halfHeight, bottom: y + halfHeight };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function isWithin(inner: Box, outer: Box): boolean {
  return (
    inner.left >= outer.left &&
    inner.right <= outer.right &&
    inner.top >= outer.top &&
    inner.bottom <= outer.bottom
  );
}

/** Earlier points choose first. One that finds no room, or lies on a labelled one, goes without. */
export function placeLabels<Point extends Labelled>(
  points: readonly Point[],
  frame: Box,
): (Point & { box: Box; side: number })[] {
  const placed: (Point & { box: Box; side: number })[] = [];
  for (const point of points) {
    const { x, y, text } = point;
    const isSameDot = (other: Point): boolean => Math.hypot(other.x - x, other.y - y) < DOT_RADIUS;
    if (placed.some(isSameDot)) continue;
    // A label keeps further from other dots than from its own, so that it is clear whose it is.
    const taken = [
      ...points.filter(isSameDot).map((other) => boxAround(other.x, other.y, 1, 1)),
      ...points
        .filter((other) => !isSameDot(other))
        .map((other) => boxAround(other.x, other.y, GAP + DOT_RADIUS, DOT_RADIUS + 1)),
      ...placed.map(({ box }) => box),
    ];
    const [halfWidth, halfHeight] = [textWidth(text) / 2, LINE_HEIGHT / 2];
    const found = SIDES.map(([side, down]) => {
      const gap = side && down ? GAP / 2 : GAP;
      const box = boxAround(
        x + side * (halfWidth + gap),
        y + down * (halfHeight + gap - 2),
        halfWidth,
        halfHeight,
      );
      return { ...point, box, side };
    }).find(({ box }) => isWithin(box, frame) && !taken.some((other) => overlaps(box, other)));
    if (found) placed.push(found);
  }
  return placed;
}
