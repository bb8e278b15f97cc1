/** Which file the editor shows, and where in it. Both are in the link. */
import { create } from 'zustand';
import { setParams } from '../../state/link/link-store.ts';

export interface Place {
  path: string;
  line?: number;
  column?: number;
}

/** A new object for each request, so that asking for one place twice goes there twice. */
export const useJump = create<{ to?: Place }>(() => ({}));

export function goTo(place: Place): void {
  setParams({ file: place.path, line: place.line?.toString() });
  useJump.setState({ to: { ...place } });
}
