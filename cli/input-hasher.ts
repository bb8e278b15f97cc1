/** Hashes the inputs of one command, with its progress bar and its notices. */
import type { EngineName } from '../sim/chip/engine.ts';
import { CoreRunner } from '../wasm-build/core-runner.ts';
import type { Context, Input } from './context.ts';
import type { ChosenCore } from './core-option.ts';
import { withSourceLine } from './firmware.ts';
import { withProgressBar } from './progress-bar.ts';

/** What `--json` prints for an input. */
export interface HashRecord {
  name: string;
  core: string;
  engine: EngineName;
  bytes: number;
  digest: string;
  cycles: number;
}

export type InputHasher = (name: string, input: Input, outputBytes: number) => Promise<HashRecord>;

export function inputHasher(
  context: Context,
  files: ChosenCore,
  wish: EngineName | undefined,
): InputHasher {
  const { host } = context;
  const { core, image, maxCycles, keying } = files;
  const runner = new CoreRunner(core, image);
  let toldOfFallback = false;

  return async (name, input, outputBytes) => {
    if (input.isKeyboard) context.tell('Type the message, and end it with Ctrl-D.');
    const hashed = await withSourceLine(host, files, () =>
      withProgressBar(host.stderr, name, (draw) => {
        const onProgress = input.isKeyboard ? undefined : draw;
        return runner.hash(input, { outputBytes, maxCycles, keying, engine: wish, onProgress });
      }),
    );
    const { engine, bytes, digest, cycles, fallbackNotice } = hashed;
    if (fallbackNotice && !toldOfFallback) {
      context.tell(fallbackNotice);
      toldOfFallback = true;
    }
    return { name, core: core.id, engine, bytes, digest, cycles };
  };
}
