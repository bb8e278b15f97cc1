/** The JSON objects of release 0.1.0, for `toMatchObject`, which lets later fields through. */
import { expect } from 'vitest';

export const NUMBER = expect.any(Number);
export const STRING = expect.any(String);

export const coreFields = ({ id, algorithm, blockBytes, abc }) => ({
  id,
  algorithm,
  standing: expect.stringMatching(/^(standard|broken|study)$/),
  summary: STRING,
  digestBytes: abc.length / 2,
  blockBytes,
  blockCycles: NUMBER,
  flashBytes: NUMBER,
  ramBytes: NUMBER,
});

export const hashFields = (core: string, bytes: number, digest: string) => ({
  core,
  engine: expect.stringMatching(/^(avr8js|wasm)$/),
  bytes,
  digest,
  cycles: NUMBER,
});

export function expectRows(rows: unknown[], fields: object) {
  expect(rows).toBeInstanceOf(Array);
  expect(rows).not.toHaveLength(0);
  for (const row of rows) expect(row).toMatchObject(fields);
}
