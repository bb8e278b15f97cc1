import { roundTabs } from '../round-tab.tsx';
import { shiftsOf } from './matrix-model.ts';
import { MatrixPicture } from './MatrixPicture.tsx';

/** For hashes that are built like AES. */
export const tabsFor = roundTabs({
  id: 'matrix',
  label: 'Byte matrix',
  modelOf: shiftsOf,
  Drawing: MatrixPicture,
});
