import type { View } from '../../../sim/debugger/view.ts';
import { makesTag } from '../../../sim/run/program.ts';
import type { PictureTab } from '../picture.ts';
import { BitsPicture, DiffusionPicture } from './BitsPicture.tsx';
import { SpongePicture } from './SpongePicture.tsx';

const BITS: PictureTab = { id: 'bits', label: 'Bits', Component: BitsPicture };

const MESSAGE_TABS: PictureTab[] = [
  { id: 'sponge', label: 'Sponge', Component: SpongePicture },
  BITS,
  { id: 'diffusion', label: 'Diffusion', Component: DiffusionPicture },
];

/** The tabs that every Keccak core has, however it keeps its state. */
export function spongeTabs({ recording }: View): PictureTab[] {
  // The other two tell of one message from init to its digest, and a DRBG or a tag hashes several.
  const { program } = recording;
  return program.calls.at(0)?.name === 'init' && !makesTag(program) ? MESSAGE_TABS : [BITS];
}
