import type { PictureTab, TabsFor } from '../picture.ts';
import { StatePicture } from './StatePicture.tsx';

export const STATE_TAB: PictureTab = { id: 'state', label: 'State', Component: StatePicture };

/** For a core without a picture of its own. */
export const tabsFor: TabsFor = () => [STATE_TAB];
