const SUFFIX = '-edited';

/** In place of an original's id, for the draft that begins from an empty core or the user's files. */
export const OWN_SOURCE_ID = 'own-source';

export function editedId(originalId: string): string {
  return originalId + SUFFIX;
}

export function originalId(id: string): string {
  const wanted = id.trim().toLowerCase();
  return wanted.endsWith(SUFFIX) ? wanted.slice(0, -SUFFIX.length) : wanted;
}
