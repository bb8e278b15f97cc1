import { spongeTabs } from '../keccak/sponge-tabs.ts';
import type { PictureTab, TabsFor } from '../picture.ts';
import { SlicesPicture } from './SlicesPicture.tsx';

const SLICES: PictureTab = { id: 'slices', label: 'Slices', Component: SlicesPicture };

/** For the bit-interleaved cores. */
export const tabsFor: TabsFor = (_, view) => [SLICES, ...spongeTabs(view)];
