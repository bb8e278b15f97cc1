/** Cores made in this browser, edited or dropped in. Every page sees them beside the shipped ones. */
import { create } from 'zustand';
import type { DebugInfo } from '../../sim/image/debug-info.ts';
import type { Core } from '../../sim/image/manifest.ts';
import { forgetFile, provideFile } from './downloads.ts';

/** Each brings back, after a reload, the own cores that can be made again from what is stored. */
const RESTORERS: (() => Promise<void> | undefined)[] = [];

/** The id of the core in the file that the user has opened. */
export const OWN_FIRMWARE_ID = 'own-firmware';

export const useOwnCores = create<{ cores: Core[] }>(() => ({ cores: [] }));

let published = 0;

function without(id: string): Core[] {
  return useOwnCores.getState().cores.filter((core) => {
    if (core.id === id) [core.hex, core.debug].forEach(forgetFile);
    return core.id !== id;
  });
}

/** Replaces any own core of the same id. Its files get new names, so nothing cached stands in. */
export function publishOwnCore(own: { core: Core; image: Uint8Array; debug: DebugInfo }): void {
  const name = `own ${++published}`;
  const core = { ...own.core, hex: `${name}.hex`, debug: `${name}.debug.json` };
  provideFile(core.hex, own.image);
  provideFile(core.debug, own.debug);
  useOwnCores.setState({ cores: [...without(core.id), core] });
}

export function withdrawOwnCore(id: string): void {
  const cores = without(id);
  if (cores.length < useOwnCores.getState().cores.length) useOwnCores.setState({ cores });
}

let restoring: Promise<unknown> | undefined;

/** Never rejects: a core that cannot be restored is simply absent, and a link to it says so. */
export function restoreOwnCores(): Promise<unknown> {
  return (restoring ??= Promise.allSettled(RESTORERS.map(async (restore) => restore())));
}
