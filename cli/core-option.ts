/** `--core ID` or `--image ELF`: how a command is told which core to run. */
import path from 'node:path';
import { Option } from 'commander';
import type { Command } from 'commander';
import type { CoreFiles } from '../sim/run/program.ts';
import { InputError } from '../sim/errors.ts';
import { coresAndExamples } from '../sim/image/manifest.ts';
import type { UnmeasuredCore } from '../sim/image/manifest.ts';
import { userCore } from '../sim/core/user-core.ts';
import { readUserImage } from '../sim/image/user-image.ts';
import type { UserImage } from '../sim/image/user-image.ts';
import { findCore } from '../sim/input/core-id.ts';
import { LIMITS } from '../sim/input/limits.ts';
import type { Context } from './context.ts';
import { loadDebugInfo, loadImage, loadManifest } from './firmware.ts';
import { openInput, readWhole } from './inputs.ts';

export interface CoreOptions {
  core?: string;
  image?: string;
}

export interface ChosenCore extends CoreFiles {
  core: UnmeasuredCore;
}

export function addCoreOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--core <id>', 'the core to run; "avrhash list" names them').conflicts('image'),
    )
    .option('--image <elf>', 'or your own ELF file, with hash_init, hash_update and hash_final');
}

/** Reads a user's ELF or HEX file. Whatever `use` or the reading refuses gets the file's name. */
export async function openImage<Result>(
  context: Context,
  file: string,
  use: (loaded: UserImage) => Result,
): Promise<Result> {
  try {
    const loaded = readUserImage(await readWhole(openInput(context.host, file), LIMITS.image));
    if (loaded.notice) context.tell(`${file}: ${loaded.notice}`);
    return use(loaded);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${file}: ${error.message}`, { cause: error });
  }
}

export async function chosenCore(context: Context, options: CoreOptions): Promise<ChosenCore> {
  const { host } = context;
  const file = options.image;
  if (file !== undefined) {
    return openImage(context, file, (loaded) => {
      const { image, debug } = loaded;
      return { core: userCore(path.basename(file), loaded), image, debug };
    });
  }
  if (options.core === undefined)
    throw new InputError('Name a core with --core <id>, or your own with --image <elf>.');
  const core = findCore(coresAndExamples(await loadManifest(host)), options.core);
  return { core, image: await loadImage(host, core), debug: await loadDebugInfo(host, core) };
}
