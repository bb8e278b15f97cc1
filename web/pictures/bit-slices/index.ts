import { roundTabs } from '../round-tab.tsx';
import { BitSlicesPicture } from './BitSlicesPicture.tsx';
import { slicedRound } from './slices-model.ts';

/** For JH. */
export const tabsFor = roundTabs({
  id: 'slices',
  label: 'Bit slices',
  modelOf: slicedRound,
  Drawing: BitSlicesPicture,
});
