import { SPONGE_TABS } from '../keccak/sponge-tabs.ts';
import type { PictureTab, TabsFor } from '../picture.ts';
import { SlicesPicture } from './SlicesPicture.tsx';

const TABS: PictureTab[] = [
  { id: 'slices', label: 'Slices', Component: SlicesPicture },
  ...SPONGE_TABS,
];

/** For the bit-interleaved cores. */
export const tabsFor: TabsFor = () => TABS;
