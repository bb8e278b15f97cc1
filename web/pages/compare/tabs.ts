import { lazy } from 'react';
import type { ComponentType } from 'react';

export interface Tab {
  /** As in `#/compare?tab=choose`. */
  name: string;
  title: string;
  /** The page's heading while the tab is open. */
  heading: string;
  Component: ComponentType;
}

/** Each tab's code is loaded when it is first opened. */
export const TABS: Tab[] = [
  {
    name: 'claims',
    title: 'Claims',
    heading: 'The papers’ claims, measured again',
    Component: lazy(() => import('./claims/ClaimsTab.tsx')),
  },
  {
    name: 'choose',
    title: 'Choose',
    heading: 'Choose a core',
    Component: lazy(() => import('./choose/ChooseTab.tsx')),
  },
  {
    name: 'race',
    title: 'Race',
    heading: 'Race two cores',
    Component: lazy(() => import('./race/RaceTab.tsx')),
  },
  {
    name: 'profile',
    title: 'Profile',
    heading: 'Where the cycles go',
    Component: lazy(() => import('./profile/ProfileTab.tsx')),
  },
  {
    name: 'leaks',
    title: 'Constant time',
    heading: 'Does the time depend on the secret?',
    Component: lazy(() => import('./leaks/LeaksTab.tsx')),
  },
];
