/** Draws only the visible rows of a long list, since the listing and SRAM have thousands. */
import { useEffect, useLayoutEffect, useState } from 'react';
import type { RefObject } from 'react';
import { lastAtOrBefore } from '../../sim/search.ts';
import { addressRange } from '../../sim/run/words.ts';

export interface Size {
  width: number;
  height: number;
}

export function useSize(element: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useEffect(() => {
    const observer = new ResizeObserver(([{ borderBoxSize }]) => {
      setSize({ width: borderBoxSize[0].inlineSize, height: borderBoxSize[0].blockSize });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

interface RowsOptions {
  scroller: RefObject<HTMLElement | null>;
  height: number;
  count: number;
  /** Where a row begins, in pixels. Of `count`, it is where the list ends. */
  topOf: (index: number) => number;
  /** The row to bring into view whenever it, or `occasion`, changes. Negative for none. */
  follow: number;
  occasion: unknown;
}

const EDGE_PIXELS = 38;

/** Scrolling only near an edge keeps the text still for most steps. */
function offsetShowing(offset: number, { follow, topOf, count, height }: RowsOptions): number {
  if (follow < 0 || height === 0) return offset;
  const margin = Math.min(EDGE_PIXELS, height / 6);
  if (topOf(follow) >= offset + margin && topOf(follow + 1) <= offset + height - margin)
    return offset;
  return topOf(Math.min(follow, lastAtOrBefore(count, topOf, topOf(follow) - height / 3) + 1));
}

/**
 * The indices of the rows in view, of a long list that follows one of them. It
 * decides where to scroll before rendering. A list library learns that afterwards, and so renders
 * every row twice on each jump.
 */
export function useRows(options: RowsOptions): number[] {
  const { scroller, height, count, topOf, follow, occasion } = options;
  const [scroll, setScroll] = useState({ offset: 0, follow: NaN, occasion, height, byUser: false });
  const followed =
    scroll.follow === follow && scroll.occasion === occasion && scroll.height === height;
  const wanted = followed ? scroll.offset : offsetShowing(scroll.offset, options);
  const offset = Math.max(0, Math.min(wanted, topOf(count) - height));
  const byUser = scroll.byUser && offset === scroll.offset;
  if (!followed) setScroll({ offset, follow, occasion, height, byUser });

  useLayoutEffect(() => {
    if (!byUser) scroller.current?.scrollTo({ top: offset });
  }, [scroller, offset, byUser]);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const onScroll = (): void => {
      const { scrollTop } = element;
      setScroll((before) =>
        Math.abs(before.offset - scrollTop) < 1
          ? before
          : { ...before, offset: scrollTop, byUser: true },
      );
    };
    element.addEventListener('scroll', onScroll, { passive: true });
    return () => element.removeEventListener('scroll', onScroll);
  }, [scroller]);

  // Spare rows matter only while the user scrolls, when the browser moves ahead of this hook.
  const spare = byUser ? 4 : 0;
  const first = Math.max(0, lastAtOrBefore(count, topOf, offset) - spare);
  const end = Math.min(count, lastAtOrBefore(count, topOf, offset + height - 1) + 1 + spare);
  return addressRange(first, Math.max(0, end - first));
}

/** Makes a function that gives the rows in view their keys, and a new row that of one that left. */
function keyRecycler(): (rows: unknown[]) => number[] {
  let keys = new Map<unknown, number>();
  let made = 0;
  return (rows) => {
    const staying = new Set(rows);
    const free = [...keys].filter(([row]) => !staying.has(row)).map(([, key]) => key);
    const given = rows.map((row) => keys.get(row) ?? free.shift() ?? made++);
    keys = new Map(rows.map((row, index) => [row, given[index]]));
    return given;
  };
}

/** React keys for rows that all differ. Rewriting a row's elements is cheaper than making new ones. */
export function useRecycledKeys(rows: unknown[]): number[] {
  const [keysFor] = useState(keyRecycler);
  return keysFor(rows);
}
