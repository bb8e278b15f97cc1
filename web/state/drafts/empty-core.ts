/** The sources that a core of the user's own begins from. */
import type { SourceFile } from '../../../sim/image/debug-info.ts';
import core from './empty-core/core.S?raw';
import start from './empty-core/start.S?raw';

export const EMPTY_CORE: SourceFile[] = [
  { path: 'core.S', text: core },
  { path: 'start.S', text: start },
];
