/** A digest to compare with, as people paste it: bare hex, a checksum line, or a whole list. */
import { attempt, InputError } from '../errors.ts';
import { toHex } from '../text/numbers.ts';
import { digestMisfit, parseChecksumList } from './checksum-list.ts';
import type { Checksum, NamedAlgorithm } from './checksum-list.ts';
import { parseHexBytes } from './hex-bytes.ts';

export type Verdict = 'match' | 'mismatch' | 'unlisted';

function readChecksums(text: string, outputBytes: number): Checksum[] {
  // `dd af 35` is spaced hex and `ddaf…  cafe` is a line: only the digest's length tells them apart.
  const bare = attempt(() => toHex(parseHexBytes(text)));
  if (bare.value?.length === 2 * outputBytes) return [{ digest: bare.value, name: '' }];

  const lines = parseChecksumList(text);
  const isList = lines.some(
    ({ checksum }) =>
      checksum &&
      (checksum.tag !== undefined ||
        checksum.digest.length === 2 * outputBytes ||
        // Longer than any group of a dump, so it is the digest of some other algorithm.
        (checksum.digest.length >= 32 && bare.value === undefined)),
  );
  if (!isList) {
    if (bare.value === undefined) throw new InputError(bare.problem);
    return [{ digest: bare.value, name: '' }];
  }
  return lines.map(({ checksum, lineNumber }) => {
    if (!checksum) throw new InputError(`Line ${lineNumber} is not a digest and a name.`);
    return checksum;
  });
}

/** Empty if nothing was typed. */
export function parseExpected(
  text: string,
  algorithm: NamedAlgorithm,
  outputBytes: number,
): Checksum[] {
  if (text.trim() === '') return [];
  const checksums = readChecksums(text, outputBytes);
  for (const checksum of checksums) {
    const misfit = digestMisfit(checksum, algorithm, outputBytes);
    if (misfit) throw new InputError(misfit);
  }
  return checksums;
}

/** One digest is expected of every input. From a list, a file takes the lines with its name. */
export function verdictOn(
  expected: Checksum[],
  digest: string,
  fileName?: string,
): Verdict | undefined {
  if (expected.length === 0) return undefined;
  // A browser tells a file's name but not its folder.
  const candidates =
    expected.length === 1 || fileName === undefined
      ? expected
      : expected.filter(
          ({ name }) => name === fileName || name.trimEnd().split(/[/\\]/).at(-1) === fileName,
        );
  if (candidates.length === 0) return 'unlisted';
  return candidates.some((candidate) => candidate.digest === digest) ? 'match' : 'mismatch';
}
