/** Mouse and keyboard for a panel of bytes, whose elements carry `data-address` and, if more than one, `data-bytes`. */
import type { HTMLAttributes } from 'react';
import { byteSelection } from './session/selecting.ts';
import { currentlyShown, select, useDebugger } from './session/store.ts';

function selectByte(address: number): void {
  select(byteSelection(currentlyShown().view, address));
}

interface GridShape {
  first: number;
  last: number;
  rowBytes: number;
  /** Where the keys begin if nothing here is selected. */
  home: number;
}

export function byteGridProps({
  first,
  last,
  rowBytes,
  home,
}: GridShape): HTMLAttributes<HTMLElement> {
  return {
    role: 'group',
    tabIndex: 0,
    onClick({ target, clientX }) {
      const run = target instanceof Element ? target.closest<HTMLElement>('[data-address]') : null;
      if (!run) return;
      const bytes = Number(run.dataset.bytes ?? 1);
      const { left, width } = run.getBoundingClientRect();
      const offset = Math.max(
        0,
        Math.min(bytes - 1, Math.floor((bytes * (clientX - left)) / width)),
      );
      selectByte(Number(run.dataset.address) + offset);
    },
    onKeyDown(event) {
      if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
      event.preventDefault();
      const byte = useDebugger.getState().selection?.byte ?? -1;
      const moved = byte + (event.key === 'ArrowDown' ? 1 : -1) * (event.shiftKey ? rowBytes : 1);
      selectByte(byte < first || byte > last ? home : Math.max(first, Math.min(last, moved)));
    },
  };
}
