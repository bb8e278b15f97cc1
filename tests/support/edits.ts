/** Edits of the shipped sources, for tests. */
import type { SourceFile } from '../../sim/image/debug-info.ts';
import { coreById, debugOf } from './cores.ts';

/** In the file whose path ends so, the first `from` becomes `to`. */
export type Change = [file: string, from: string | RegExp, to: string];

/** `sha3-256-chain` uses CALL, and runs on an ATtiny85 only with this. */
export const RELATIVE_CALLS: Change = ['one-call.inc', /^ +call /gm, '    rcall '];

/** The length counter carries through only this many of its eight bytes. */
export const shortCounter = (bytes: number): Change => [
  'block-buffer.inc',
  '.rept LENGTH_COUNTER_BYTES - 1',
  `.rept ${bytes - 1}`,
];

export function editedSources(id: string, changes: Change[]): SourceFile[] {
  const { sources } = debugOf(coreById(id));
  for (const [file, from, to] of changes) {
    const source = sources.find(({ path }) => path.endsWith(`/${file}`));
    const text = source.text.replace(from, to);
    if (text === source.text) throw new Error(`${file} has no "${from}"`);
    source.text = text;
  }
  return sources;
}

/** A draft in format 1, spelled out here so that a change to the format fails tests. */
export function storedDraft(id: string, changes: Change[]) {
  const edited = editedSources(id, changes);
  const files = editedSources(id, []).map(({ path, text: base }, index) =>
    edited[index].text === base ? { path, base } : { path, base, text: edited[index].text },
  );
  return { formatVersion: 1, value: { core: id, files } };
}
