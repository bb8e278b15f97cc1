import { roundTabs } from '../round-tab.tsx';
import { windowOf } from './window-model.ts';
import { WindowPicture } from './WindowPicture.tsx';

/** For SHA-256 and SHA-1, whose variables may lie in registers as well as in SRAM. */
export const tabsFor = roundTabs({
  id: 'round',
  label: 'Round',
  modelOf: windowOf,
  Drawing: WindowPicture,
});
