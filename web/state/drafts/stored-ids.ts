/** Which cores have a draft. Every page asks, so this knows nothing else about drafts. */
import { storageKey } from '../storage/stored.ts';

export function draftName(id: string): string {
  return `draft:${id}`;
}

const KEY_START = storageKey(draftName(''));

export function storedDraftIds(): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(KEY_START))
      .map((key) => key.slice(KEY_START.length))
      .filter((id) => !id.includes(':'));
  } catch {
    return [];
  }
}

/** Calls `listener` whenever another tab may have changed a draft. */
export function onDraftsChanged(listener: () => void): void {
  window.addEventListener('storage', ({ key }) => {
    if (key === null || key.startsWith(KEY_START)) listener();
  });
}
