/** From a flash address to its source line and label. */
import { lastAtOrBefore } from '../search.ts';
import { hexAddress } from '../text/numbers.ts';
import type { DebugInfo, Label } from './debug-info.ts';

export interface SourceLine {
  path: string;
  line: number;
}

export function sourceLineAt(
  { lines, sources }: DebugInfo,
  byteAddress: number,
): SourceLine | undefined {
  const index = lastAtOrBefore(lines.length, (row) => lines[row][0], byteAddress);
  if (index < 0) return undefined;
  const [, sourceIndex, line] = lines[index];
  return line === 0 ? undefined : { path: sources[sourceIndex].path, line };
}

/** Such as `sha512/walk.inc:152`. */
export function sourceLineText(debug: DebugInfo, byteAddress: number): string | undefined {
  const found = sourceLineAt(debug, byteAddress);
  return found && `${found.path}:${found.line}`;
}

export function labelAtOrBefore({ labels }: DebugInfo, byteAddress: number): Label | undefined {
  const index = lastAtOrBefore(labels.length, (at) => labels[at].byteAddress, byteAddress);
  return index < 0 ? undefined : labels[index];
}

/** The label of exactly this address, or else the address. */
export function codeName(debug: DebugInfo, byteAddress: number): string {
  const label = labelAtOrBefore(debug, byteAddress);
  return label?.byteAddress === byteAddress ? label.name : hexAddress(byteAddress);
}
