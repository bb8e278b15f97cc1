import type { PictureTab, TabsFor } from '../picture.ts';
import { hasRing } from '../ring/ring-model.ts';
import { RingPicture } from '../ring/RingPicture.tsx';
import { LanesPicture } from './LanesPicture.tsx';
import { spongeTabs } from './sponge-tabs.ts';

const LANES: PictureTab = { id: 'lanes', label: 'Lanes', Component: LanesPicture };
const RING: PictureTab = { id: 'ring', label: 'Ring', Component: RingPicture };

/** For the cores that keep whole lanes: the chain, its baseline, and C. */
export const tabsFor: TabsFor = (_, view) => [
  LANES,
  ...(hasRing(view) ? [RING] : []),
  ...spongeTabs(view),
];
