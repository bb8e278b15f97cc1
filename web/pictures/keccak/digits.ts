import { DIGIT_WIDTH } from '../HexText.tsx';

/** For a HexText's `x`: where each digit goes, so that the bytes stand `pitch` apart. */
export function digitPlaces(bytes: number, left: number, pitch: number, fontSize: number): string {
  return Array.from({ length: 2 * bytes }, (_, digit) =>
    (left + (digit >> 1) * pitch + (digit & 1) * DIGIT_WIDTH * fontSize).toFixed(1),
  ).join(' ');
}
