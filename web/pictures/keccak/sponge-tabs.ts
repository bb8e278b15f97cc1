import type { PictureTab } from '../picture.ts';
import { BitsPicture, DiffusionPicture } from './BitsPicture.tsx';
import { SpongePicture } from './SpongePicture.tsx';

/** The tabs that every Keccak core has, however it keeps its state. */
export const SPONGE_TABS: PictureTab[] = [
  { id: 'sponge', label: 'Sponge', Component: SpongePicture },
  { id: 'bits', label: 'Bits', Component: BitsPicture },
  { id: 'diffusion', label: 'Diffusion', Component: DiffusionPicture },
];
