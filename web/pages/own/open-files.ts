/** Opens the files that a user drops: first as firmware to debug, and then, if it is one, as a hash core. */
import type { Device } from '../../../sim/device/devices.ts';
import { InputError, messageOf } from '../../../sim/errors.ts';
import { decodeText } from '../../../sim/text/decode.ts';
import { checkLimit, LIMITS } from '../../../sim/input/limits.ts';
import { forgetFiles, provideFiles } from '../../state/catalogue/downloads.ts';
import {
  OWN_FIRMWARE_ID,
  publishOwnCore,
  withdrawOwnCore,
} from '../../state/catalogue/own-cores.ts';
import type { GivenFile } from '../../ui/FileDrop.tsx';
import { isCancellation, workerPool } from '../../state/background/workers.ts';
import type { GivenFirmware } from '../../state/own-firmware/read-firmware.ts';
import { useOwnFirmware } from '../../state/own-firmware/store.ts';
import type { Jobs } from './worker.ts';

const SOURCE_NAME = /\.(s|sx|asm|inc|c|cc|cpp|h|hpp|ino)$/i;

const workers = workerPool<Jobs>(
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
);

let opening = new AbortController();

async function bytesOf({ content, isFolder }: GivenFile): Promise<Uint8Array> {
  if (isFolder) throw new InputError(`${content.name} is a folder. Drop the files that are in it.`);
  checkLimit(SOURCE_NAME.test(content.name) ? LIMITS.source : LIMITS.image, content.size);
  return new Uint8Array(await content.arrayBuffer());
}

/** Sources add to those given before, so that a rebuilt image needs only itself. */
async function gather(files: GivenFile[]): Promise<GivenFirmware> {
  const before = useOwnFirmware.getState().opened?.given;
  const images = files.filter(({ content }) => !SOURCE_NAME.test(content.name));
  if (images.length > 1)
    throw new InputError(
      `Give one image at a time, not ${images.map(({ content }) => content.name).join(', ')}.`,
    );
  const sources = new Map(before?.sources);
  for (const file of files.filter((each) => !images.includes(each))) {
    sources.set(file.content.name, decodeText(await bytesOf(file)).replace(/\r\n?/g, '\n'));
  }
  if (images.length === 1)
    return { name: images[0].content.name, bytes: await bytesOf(images[0]), sources };
  if (before) return { ...before, sources };
  throw new InputError('These are source files. Give an ELF or Intel HEX file with them.');
}

async function open(files: GivenFirmware | Promise<GivenFirmware>): Promise<void> {
  try {
    const given = { ...(await files), device: useOwnFirmware.getState().chosenDevice };
    useOwnFirmware.setState({ latest: given });
    const firmware = await workers.run('readFirmware', [given]);
    opening.abort();
    const { signal } = (opening = new AbortController());
    withdrawOwnCore(OWN_FIRMWARE_ID);
    const before = useOwnFirmware.getState().opened;
    if (before) forgetFiles(before.files);
    const opened = { given, firmware, files: provideFiles(`file:${given.name}`, firmware) };
    useOwnFirmware.setState({ opened, verdict: undefined, problem: undefined });

    const verdict = await workers.run('tryAsCore', [given], { signal });
    if (verdict.core)
      publishOwnCore({ ...firmware, core: { ...verdict.core, id: OWN_FIRMWARE_ID } });
    useOwnFirmware.setState({ verdict });
  } catch (error) {
    if (!isCancellation(error)) useOwnFirmware.setState({ problem: messageOf(error) });
  }
}

export async function openFiles(chosen: GivenFile[]): Promise<void> {
  if (chosen.length > 0) await open(gather(chosen));
}

export async function chooseDevice(chosenDevice: Device | undefined): Promise<void> {
  useOwnFirmware.setState({ chosenDevice });
  const { latest } = useOwnFirmware.getState();
  if (latest) await open(latest);
}

export function stopTrying(): void {
  opening.abort();
  useOwnFirmware.setState({
    verdict: { problem: 'You stopped it before it had hashed anything.' },
  });
}
