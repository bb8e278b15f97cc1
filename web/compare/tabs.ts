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
    name: 'choose',
    title: 'Choose',
    heading: 'Choose a core',
    Component: lazy(() => import('./choose/ChooseTab.tsx')),
  },
];
