import { lazy } from 'react';
import type { ComponentType } from 'react';

export interface Page {
  /** As in `#/debug`. */
  path: string;
  title: string;
  Component: ComponentType;
}

/** Each page's code is loaded when it is first opened. */
export const PAGES: Page[] = [
  { path: 'hash', title: 'Hash', Component: lazy(() => import('../hash/HashPage.tsx')) },
  { path: 'debug', title: 'Debug', Component: lazy(() => import('../debug/DebugPage.tsx')) },
];
