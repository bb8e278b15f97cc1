/**
 * Digests from code that we did not write, against the chip and against the host reference.
 *
 * `known-answers/<algorithm>.json` holds `source` (where they came from), `abc` (the digest of that
 * text) and `digests`, by length: byte i of the message of n bytes is (7i + n) mod 256.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Hasher } from '../../sim/core/hasher.ts';
import { deviceOf } from '../../sim/device/devices.ts';
import { boot } from '../../sim/run/host-call.ts';
import { toHex } from '../../sim/text/numbers.ts';
import { CORES, hashOnChip, imageOf } from '../support/cores.ts';
import { ENGINES } from '../support/engines.ts';
import { referenceHex } from '../support/references.ts';

const FOLDER = new URL('known-answers/', import.meta.url);
const ALGORITHMS = readdirSync(FOLDER).map((name) => name.replace(/\.json$/, ''));
// The contract test shows that the engines agree, so the quick one serves here.
const ENGINE = ENGINES.find(({ name }) => name === 'wasm')!;

const utf8 = (text: string) => new TextEncoder().encode(text);

function messageNamed(name: string) {
  if (name === 'abc') return utf8(name);
  const length = Number(name);
  return Uint8Array.from({ length }, (_, index) => 7 * index + length);
}

describe.each(ALGORITHMS)('%s', (algorithm) => {
  const { source, abc, digests } = JSON.parse(
    readFileSync(new URL(`${algorithm}.json`, FOLDER), 'utf8'),
  );
  const answers = { abc, ...digests };
  const cores = CORES.filter((core) => core.algorithm === algorithm);
  const answersBy = (digestOf) =>
    Object.fromEntries(Object.keys(answers).map((name) => [name, digestOf(messageNamed(name))]));

  test('has a core, and answers that name their source', () => {
    expect(cores).not.toHaveLength(0);
    expect(source).toMatch(/\S/);
  });

  test('the host reference gives them', () => {
    const described = { algorithm, digestBytes: abc.length / 2 };
    expect(answersBy((message) => referenceHex(described, message))).toEqual(answers);
  });

  test.each(cores)('$id gives them', async (core) => {
    const machine = await ENGINE.load(deviceOf(core), imageOf(core));
    boot(machine, core);
    expect(
      answersBy((message) => toHex(new Hasher(machine, core).update(message).final().digest)),
    ).toEqual(answers);
  });
});

test.each(CORES.filter(({ knownAnswer }) => knownAnswer))(
  "$id gives its catalogue's known answer",
  (core) => {
    const { text, digest } = core.knownAnswer!;
    expect(toHex(hashOnChip(core, utf8(text)).digest)).toBe(digest);
  },
);
