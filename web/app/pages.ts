import { lazy } from 'react';
import type { ComponentType } from 'react';
import type { Params } from '../state/link/link.ts';

export interface Page {
  /** As in `#/debug`. */
  path: string;
  title: string;
  Component: ComponentType;
  /** What the menu's link asks for besides the core and the message. */
  opening?: Params;
}

/** Each page's code is loaded when it is first opened. */
export const PAGES: Page[] = [
  { path: 'hash', title: 'Hash', Component: lazy(() => import('../pages/hash/HashPage.tsx')) },
  {
    path: 'debug',
    title: 'Debug',
    Component: lazy(() => import('../pages/debug/DebugPage.tsx')),
    opening: { block: '0', round: '0' },
  },
  { path: 'learn', title: 'Learn', Component: lazy(() => import('../pages/learn/LearnPage.tsx')) },
  {
    path: 'compare',
    title: 'Compare',
    Component: lazy(() => import('../pages/compare/ComparePage.tsx')),
  },
  { path: 'drbg', title: 'DRBG', Component: lazy(() => import('../pages/drbg/DrbgPage.tsx')) },
  { path: 'edit', title: 'Edit', Component: lazy(() => import('../pages/edit/EditPage.tsx')) },
  {
    path: 'own',
    title: 'Your firmware',
    Component: lazy(() => import('../pages/own/OwnPage.tsx')),
  },
];
