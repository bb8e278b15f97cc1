import type { PictureTab, TabsFor } from '../picture.ts';
import { LanesPicture } from './LanesPicture.tsx';
import { SPONGE_TABS } from './sponge-tabs.ts';

const TABS: PictureTab[] = [
  { id: 'lanes', label: 'Lanes', Component: LanesPicture },
  ...SPONGE_TABS,
];

/** For the cores that keep whole lanes: the chain, its baseline, and C. */
export const tabsFor: TabsFor = () => TABS;
