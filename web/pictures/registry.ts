import type { Core } from '../../sim/image/manifest.ts';
import * as general from './general/index.ts';
import type { TabsFor } from './picture.ts';

interface PictureModule {
  tabsFor: TabsFor;
}

/** A catalogue entry's `picture` names a folder here. Each is loaded when a core first needs it. */
const MODULES: Partial<Record<string, () => Promise<PictureModule>>> =
  import.meta.glob<PictureModule>(['./*/index.ts', '!./general/*']);

const loaded = new Map<string | undefined, Promise<PictureModule>>();

/** The same promise each time, as React's `use` needs. */
export function loadPicture({ picture }: Pick<Core, 'picture'>): Promise<PictureModule> {
  const loading =
    loaded.get(picture) ?? MODULES[`./${picture ?? ''}/index.ts`]?.() ?? Promise.resolve(general);
  loaded.set(picture, loading);
  return loading;
}
