/** A what-if in words: what was changed, and what comes of it. */
import { addressName } from '../../../sim/debugger/meaning.ts';
import type { Program } from '../../../sim/run/program.ts';
import { counted, grouped, hexByte, toHex } from '../../../sim/text/numbers.ts';

const EDITS_NAMED = 3;
const BYTES_SHOWN = 4;

export function editsText({ edits, device }: Program): string {
  const named = edits
    .slice(0, EDITS_NAMED)
    .map(
      ({ cycle, address, value }) =>
        `${addressName(device, address)} = ${hexByte(value)} at cycle ${grouped(cycle)}`,
    );
  const rest = edits.length - named.length;
  return named.join(', ') + (rest > 0 ? ` and ${counted(rest, 'more change')}` : '');
}

/** Quotes both outputs from their first difference on, since a late change spares the start. */
export function outcomeText(noun: string, output: Uint8Array, trueOutput: Uint8Array): string {
  // A run that was stopped early has nothing to compare.
  if (output.length === 0 || output.length !== trueOutput.length) return '';
  const differing = [...output.keys()].filter((at) => output[at] !== trueOutput[at]);
  if (differing.length === 0) return `The ${noun} stays the same.`;
  const [first] = differing;
  const end = first + BYTES_SHOWN;
  const quoted = (bytes: Uint8Array): string =>
    `${first > 0 ? '…' : ''}${toHex(bytes.subarray(first, end))}${end < bytes.length ? '…' : ''}`;
  const extent = `${grouped(differing.length)} of ${counted(output.length, 'byte')}`;
  return `The ${noun} differs in ${extent}, first at byte ${grouped(first)}: ${quoted(output)} instead of ${quoted(trueOutput)}`;
}
