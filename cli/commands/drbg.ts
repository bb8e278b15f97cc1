import type { Command } from 'commander';
import { checkBuiltFor } from '../../sim/core/fit.ts';
import { deviceOf } from '../../sim/device/devices.ts';
import { boot } from '../../sim/run/host-call.ts';
import { findDrbg } from '../../sim/drbg/choose.ts';
import { runStep } from '../../sim/drbg/run.ts';
import { likelyHashes, placeInputs, requestBytes, typedString } from '../../sim/drbg/steps.ts';
import type { Step } from '../../sim/drbg/steps.ts';
import { InputError } from '../../sim/errors.ts';
import { findCore } from '../../sim/input/core-id.ts';
import { engineName } from '../../sim/chip/engine-name.ts';
import { checkLimit, LIMITS } from '../../sim/input/limits.ts';
import { grouped, toHex } from '../../sim/text/numbers.ts';
import { chooseEngine, expectCycles } from '../../wasm-build/choose-engine.ts';
import type { Context } from '../context.ts';
import { chipOption, wishedDevice } from '../core-option.ts';
import type { ChipOptions } from '../core-option.ts';
import { loadImage, loadManifest, withSourceLine } from '../firmware.ts';

interface DrbgOptions extends ChipOptions {
  core: string;
  entropy: string;
  nonce: string;
  personalization?: string;
  reseed?: string;
  additional?: string;
  calls?: string;
  bytes: string;
  shortcut: boolean;
  engine?: string;
  json?: boolean;
}

const MOST_CALLS = 100_000;

const NOTES = `
It instantiates, reseeds if asked, and then generates. Each request gives a line of hex.
This is a teaching emulator, and other users can read a command line: give it no real keys.

Example:
  avrhash drbg --core sha3-256-chain --bytes 50 --json \\
    --entropy 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f \\
    --nonce 808182838485868788898a8b8c8d8e8f`;

function callCount(typed = '1'): number {
  const count = /^\s*\d+\s*$/.test(typed) ? Number(typed) : 0;
  if (count >= 1 && count <= MOST_CALLS) return count;
  throw new InputError(
    `--calls must be a whole number from 1 to ${grouped(MOST_CALLS)}, not "${typed.slice(0, 40)}".`,
  );
}

function stepsOf(options: DrbgOptions): Step[] {
  const string = (
    name: 'entropy' | 'nonce' | 'personalization' | 'reseed' | 'additional',
  ): Uint8Array => typedString(`--${name}`, options[name] ?? '');
  const bytes = requestBytes(options.bytes);
  const calls = callCount(options.calls);
  checkLimit(LIMITS.drbgOutput, calls * bytes);

  const instantiate: Step = {
    kind: 'instantiate',
    entropy: string('entropy'),
    nonce: string('nonce'),
    personalization: string('personalization'),
  };
  const reseed: Step = { kind: 'reseed', entropy: string('reseed'), additional: new Uint8Array(0) };
  const generate: Step = { kind: 'generate', bytes, additional: string('additional') };
  return [
    instantiate,
    ...(options.reseed === undefined ? [] : [reseed]),
    ...new Array<Step>(calls).fill(generate),
  ];
}

async function runDrbg(context: Context, options: DrbgOptions): Promise<void> {
  const { host } = context;
  const manifest = await loadManifest(host);
  const drbg = findDrbg(manifest, options.core, options.shortcut);
  checkBuiltFor(drbg, wishedDevice(options) ?? deviceOf(drbg));
  const steps = stepsOf(options);
  for (const step of new Set(steps)) placeInputs(drbg, step);

  const { engine, fallbackNotice } = chooseEngine(engineName(options.engine));
  if (fallbackNotice) context.tell(fallbackNotice);
  const machine = await engine.load(deviceOf(drbg), await loadImage(host, drbg));
  const { blockCycles } = findCore(manifest.cores, drbg.core);
  expectCycles(machine, likelyHashes(drbg, steps) * blockCycles);

  const outputs: string[] = [];
  await withSourceLine(host, drbg, async () => {
    boot(machine, drbg);
    for (const step of steps) {
      const { output } = runStep(machine, drbg, step);
      if (step.kind !== 'generate') continue;
      if (options.json) outputs.push(toHex(output));
      else await context.print(toHex(output));
    }
  });
  if (options.json) await context.print(JSON.stringify({ outputs, cycles: machine.cycles }));
}

export function addDrbg(program: Command, context: Context): void {
  program
    .command('drbg')
    .description('generate bytes with SP 800-90A’s Hash_DRBG on the emulated chip')
    .requiredOption('--core <id>', 'the hash core under it, such as sha3-256-chain')
    .addOption(chipOption('the one that the DRBG was built for'))
    .requiredOption('--entropy <hex>', 'the entropy input, at least 32 bytes')
    .requiredOption('--nonce <hex>', 'the nonce')
    .option('--personalization <hex>', 'the personalization string')
    .option('--reseed <hex>', 'reseed with this entropy before the first request')
    .option('--additional <hex>', 'the additional input of every request')
    .option('--calls <count>', 'the number of requests (default: 1)')
    .requiredOption('--bytes <count>', 'the bytes of each request, up to 65536')
    .option('--no-shortcut', 'on a chain core, run the derivation function in full')
    .option('--engine <name>', 'avr8js or wasm (default: avr8js at first, then wasm)')
    .option('--json', 'print {outputs, cycles}')
    .addHelpText('after', NOTES)
    .action((options: DrbgOptions) => runDrbg(context, options));
}
