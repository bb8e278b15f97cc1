/** Tells a core's algorithm by its digests, which are compared with those of the shipped cores. */
import { closest } from 'fastest-levenshtein';
import { Chip } from '../chip/chip.ts';
import { deviceOf } from '../device/devices.ts';
import { InputError } from '../errors.ts';
import type { AlgorithmDescription, Core, CoreLayout } from '../image/manifest.ts';
import { isOfAlgorithm } from '../input/core-search.ts';
import { boot } from '../run/host-call.ts';
import { toHex } from '../text/numbers.ts';
import type { RunnableCore } from './hash-calls.ts';
import { Hasher } from './hasher.ts';

/** One match is enough, so that a core with a fault in `update` is still known for what it is meant to be. */
const PROBES = ['abc', ''].map((text) => new TextEncoder().encode(text));

function fastestFirst(cores: readonly Core[]): Core[] {
  return cores.toSorted((left, right) => left.cycles500 - right.cycles500);
}

export function canGive({ code, digestBytes }: CoreLayout, outputBytes: number): boolean {
  return code.squeeze !== undefined || digestBytes === outputBytes;
}

/** One core for each algorithm that has digests of this length. */
export function candidatesFor(shipped: readonly Core[], digestBytes: number): Core[] {
  return fastestFirst(shipped)
    .filter((core) => canGive(core, digestBytes))
    .filter(
      (core, index, all) => all.find((each) => each.algorithm === core.algorithm) === all[index],
    );
}

/** The shipped cores of an algorithm that the user names, the fastest first. */
export function coresOfAlgorithm(shipped: readonly Core[], typed: string): Core[] {
  const wanted = typed.trim().toLowerCase().slice(0, 60);
  const cores = shipped.filter((core) => isOfAlgorithm(core, wanted));
  if (cores.length > 0) return fastestFirst(cores);
  const nearest = closest(
    wanted,
    shipped.map(({ algorithm }) => algorithm),
  );
  throw new InputError(`There is no algorithm "${wanted}". The nearest is ${nearest}.`);
}

function digestOf(
  { core, image, maxCycles }: RunnableCore,
  message: Uint8Array,
  bytes: number,
): string {
  const chip = new Chip(deviceOf(core), image);
  boot(chip, core, maxCycles);
  return toHex(new Hasher(chip, core, maxCycles).update(message).final(bytes).digest);
}

/** The candidate that gives the same digest, if any. Throws a ChipError if `files` gives none. */
export function recognise<Candidate extends RunnableCore>(
  files: RunnableCore,
  candidates: readonly Candidate[],
): Candidate | undefined {
  const { digestBytes } = files.core;
  for (const message of PROBES) {
    const digest = digestOf(files, message, digestBytes);
    const same = candidates.find((each) => digestOf(each, message, digestBytes) === digest);
    if (same) return same;
  }
  return undefined;
}

/** What a core that is recognised as `like` takes over from it. */
export function algorithmOf(like: Core, digestBytes: number): AlgorithmDescription {
  const { algorithm, algorithmTitle, specification, standing, remark, family } = like;
  // Both stand for output of the shipped core's length.
  const checks = digestBytes === like.digestBytes && {
    hostHash: like.hostHash,
    knownAnswer: like.knownAnswer,
  };
  return { algorithm, algorithmTitle, specification, standing, remark, family, ...checks };
}
