import { useVirtualizer } from '@tanstack/react-virtual';
import { useLayoutEffect } from 'react';
import type { RefObject } from 'react';

interface RowsOptions {
  scroller: RefObject<HTMLElement | null>;
  count: number;
  rowHeight: number;
  /** The row to bring into view whenever it, or `occasion`, changes. Negative for none. */
  follow: number;
  occasion: unknown;
}

/** The indices of the rows in view, of a long list of equal rows that follows one of them. */
export function useRows({ scroller, count, rowHeight, follow, occasion }: RowsOptions): number[] {
  // eslint-disable-next-line react-hooks/incompatible-library -- only plain numbers leave this hook
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 2,
    useFlushSync: false,
  });
  const height = virtualizer.scrollRect?.height ?? 0;

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || follow < 0 || height === 0) return;
    // Scrolling only near an edge keeps the text still for most steps.
    const margin = Math.min(2 * rowHeight, height / 6);
    const top = follow * rowHeight - (virtualizer.scrollOffset ?? 0);
    if (top >= margin && top + rowHeight <= height - margin) return;
    element.scrollTop = rowHeight * Math.round(follow - height / rowHeight / 3);
    // The browser would report this only after painting a frame of empty rows.
    element.dispatchEvent(new Event('scroll'));
  }, [scroller, virtualizer, follow, occasion, rowHeight, height]);

  return virtualizer.getVirtualItems().map(({ index }) => index);
}
