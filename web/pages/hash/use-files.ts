import { useState } from 'react';
import { useLinkStore } from '../../state/link/link-store.ts';
import type { FileSubject } from './subject.ts';

export interface Files {
  all: FileSubject[];
  /** The one whose result fills the page. Undefined only while there are none. */
  selected: FileSubject | undefined;
  add: (added: FileSubject[]) => void;
  select: (file: FileSubject) => void;
  clear: () => void;
}

/** The files that were dropped or picked. Opening a link puts them away, to show its message. */
export function useFiles(): Files {
  const visits = useLinkStore((state) => state.visits);
  const [kept, setKept] = useState<{
    visits: number;
    all: FileSubject[];
    selected?: FileSubject;
  }>();
  const { all = [], selected } = kept?.visits === visits ? kept : {};
  return {
    all,
    selected,
    add: (added) => {
      if (added.length > 0) setKept({ visits, all: [...all, ...added], selected: added[0] });
    },
    select: (file) => setKept({ visits, all, selected: file }),
    clear: () => setKept(undefined),
  };
}
