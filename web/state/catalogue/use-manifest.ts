/** The catalogue as pages see it: the shipped cores, with edited ones rebuilt from their drafts. */
import { use, useMemo } from 'react';
import type { Manifest } from '../../../sim/image/manifest.ts';
import type { Link } from '../../../sim/text/link.ts';
import { editedId } from '../drafts/edited-id.ts';
import { onDraftsChanged, storedDraftIds } from '../drafts/stored-ids.ts';
import { useLinkStore } from '../link/link-store.ts';
import { restoreOwnFiles } from '../own-firmware/restore.ts';
import { loadManifest } from './downloads.ts';
import { isOwnFirmware, useOwnCores } from './own-cores.ts';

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

/** The edited cores that a link names and that are yet to be built. Edit shows its own progress. */
function awaitedBy({ page, params }: Link): string {
  const named = Object.values(params).filter((value) => /-edited$/i.test(value ?? ''));
  if (page === 'edit' || named.length === 0) return '';
  const { cores } = useOwnCores.getState();
  return storedDraftIds()
    .map(editedId)
    .filter((id) => named.some((value) => value?.toLowerCase() === id))
    .filter((id) => !cores.some((core) => core.id === id))
    .join();
}

let restoring: Promise<void> | undefined;

onDraftsChanged(() => {
  restoring = restoreEdited();
});
useLinkStore.subscribe(({ link }, before) => {
  // A draft that one chip refuses may build for the next.
  const isOtherChip = link.params.chip !== before.link.params.chip && storedDraftIds().length > 0;
  if (isOtherChip || ![awaitedBy(before.link), ''].includes(awaitedBy(link)))
    restoring = restoreEdited();
});

function restoreOnce(): Promise<void> {
  return (restoring ??= storedDraftIds().length > 0 ? restoreEdited() : Promise.resolve());
}

/** The shipped cores, then the user's own. */
export function useManifest(): Manifest {
  const shipped = use(loadManifest());
  const restored = restoreOnce();
  // Restoring takes an assembler and a moment, so only a link that needs it waits for it.
  if (awaitedBy(useLinkStore.getState().link)) use(restored);
  const reopened = restoreOwnFiles();
  if (OPENED_ON_OWN_FIRMWARE) use(reopened);
  const own = useOwnCores((state) => state.cores);
  return useMemo(
    () => (own.length === 0 ? shipped : { ...shipped, cores: [...shipped.cores, ...own] }),
    [shipped, own],
  );
}
