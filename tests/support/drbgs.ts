/** The committed DRBG images, and steps to run on them. */
import { readFileSync } from 'node:fs';
import { Chip } from '../../sim/chip/chip.ts';
import { deviceOf } from '../../sim/device/devices.ts';
import { boot } from '../../sim/run/host-call.ts';
import { findDrbg } from '../../sim/drbg/choose.ts';
import type { Step } from '../../sim/drbg/steps.ts';
import type { Drbg, Manifest } from '../../sim/image/manifest.ts';
import { wasmEngine } from '../../wasm-build/engine.ts';
import { coreById, imageOf, seededBytes } from './cores.ts';
import { HashDrbgModel } from './models/hash-drbg.ts';

const json = (file: string) => JSON.parse(readFileSync(new URL(file, import.meta.url), 'utf8'));

const MANIFEST: Manifest = json('../../public/firmware/manifest.json');
export const DRBGS = MANIFEST.drbgs;
export const DRBG_ANSWERS = json('../firmware/drbg-answers.json').cases;

export const drbgOver = (core: string, shortcut?: boolean) => findDrbg(MANIFEST, core, shortcut);
export const modelOf = (drbg: Drbg) => new HashDrbgModel(coreById(drbg.core).algorithm);

export function drbgChip(drbg: Drbg) {
  const chip = new Chip(deviceOf(drbg), imageOf(drbg));
  boot(chip, drbg);
  return chip;
}

export async function drbgMachine(drbg: Drbg, engine = wasmEngine) {
  const machine = await engine.load(deviceOf(drbg), imageOf(drbg));
  boot(machine, drbg);
  return machine;
}

/** The numbers are lengths, and `seed` chooses the bytes. */
export function instantiate(entropy = 32, nonce = 16, personalization = 16, seed = 0): Step {
  return {
    kind: 'instantiate',
    entropy: seededBytes(entropy, `entropy ${seed}`),
    nonce: seededBytes(nonce, `nonce ${seed}`),
    personalization: seededBytes(personalization, `personalization ${seed}`),
  };
}

export function reseed(entropy = 32, additional = 0, seed = 0): Step {
  return {
    kind: 'reseed',
    entropy: seededBytes(entropy, `fresh ${seed}`),
    additional: seededBytes(additional, `more ${seed}`),
  };
}

export function generate(bytes: number, additional = 0, seed = 0): Step {
  return { kind: 'generate', bytes, additional: seededBytes(additional, `additional ${seed}`) };
}

export const UNINSTANTIATE: Step = { kind: 'uninstantiate' };
