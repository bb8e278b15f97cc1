import { STATE_TAB } from '../general/index.ts';
import type { PictureTab, TabsFor } from '../picture.ts';
import { ChipPicture } from './ChipPicture.tsx';
import { RoundPicture } from './RoundPicture.tsx';
import { SchedulePicture } from './SchedulePicture.tsx';
import { shapeOf } from './shape.ts';
import { SigmaPicture } from './SigmaPicture.tsx';

const TABS: PictureTab[] = [
  { id: 'round', label: 'Round', Component: RoundPicture },
  { id: 'schedule', label: 'Schedule', Component: SchedulePicture },
  { id: 'sigma', label: 'Sigmas', Component: SigmaPicture },
  { id: 'chip', label: 'Chip', Component: ChipPicture },
];

export const tabsFor: TabsFor = (_, { recording }) =>
  shapeOf(recording.program) ? TABS : [STATE_TAB];
