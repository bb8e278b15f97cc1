import type { PictureTab, TabsFor } from '../picture.ts';
import { LanesPicture } from './LanesPicture.tsx';
import { spongeTabs } from './sponge-tabs.ts';

const LANES: PictureTab = { id: 'lanes', label: 'Lanes', Component: LanesPicture };

/** For the cores that keep whole lanes: the chain, its baseline, and C. */
export const tabsFor: TabsFor = (_, view) => [LANES, ...spongeTabs(view)];
