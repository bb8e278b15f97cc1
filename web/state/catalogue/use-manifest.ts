/** The catalogue as pages see it: the shipped cores, with edited ones rebuilt from their drafts. */
import { use, useMemo } from 'react';
import type { Manifest } from '../../../sim/image/manifest.ts';
import { onDraftsChanged, storedDraftIds } from '../drafts/stored-ids.ts';
import { useLinkStore } from '../link/link-store.ts';
import { restoreOwnFiles } from '../own-firmware/restore.ts';
import { loadManifest } from './downloads.ts';
import { isOwnFirmware, useOwnCores } from './own-cores.ts';

/** Restoring takes an assembler and a moment, so only a link that needs it waits for it. */
const OPENED_ON_EDITED_CORE = /=[\w-]+-edited(&|$)/i.test(location.hash);
const OPENED_ON_OWN_FIRMWARE = Object.values(useLinkStore.getState().link.params).some(
  isOwnFirmware,
);

/**
 * Only a visitor who has drafts downloads the code for them. This never rejects: a core that cannot
 * be restored is simply absent, and a link to it says so.
 */
function restoreEdited(): Promise<void> {
  return import('../drafts/restore.ts')
    .then(({ restoreEditedCores }) => restoreEditedCores())
    .catch(() => undefined);
}

onDraftsChanged(() => void restoreEdited());
// A draft that one chip refuses may build for the next.
useLinkStore.subscribe(({ link }, before) => {
  const isOtherChip = link.params.chip !== before.link.params.chip;
  if (isOtherChip && storedDraftIds().length > 0) void restoreEdited();
});

let restoring: Promise<void> | undefined;

function restoreOnce(): Promise<void> {
  return (restoring ??= storedDraftIds().length > 0 ? restoreEdited() : Promise.resolve());
}

/** The shipped cores, then the user's own. */
export function useManifest(): Manifest {
  const shipped = use(loadManifest());
  const restored = restoreOnce();
  if (OPENED_ON_EDITED_CORE) use(restored);
  const reopened = restoreOwnFiles();
  if (OPENED_ON_OWN_FIRMWARE) use(reopened);
  const own = useOwnCores((state) => state.cores);
  return useMemo(
    () => (own.length === 0 ? shipped : { ...shipped, cores: [...shipped.cores, ...own] }),
    [shipped, own],
  );
}
