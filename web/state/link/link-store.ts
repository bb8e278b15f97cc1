/** The present link, which pages read and change, and its copy in the address bar. */
import { create } from 'zustand';
import { formatLink, parseLink } from '../../../sim/text/link.ts';
import type { Link, Params } from '../../../sim/text/link.ts';

/** Browsers ignore, or throw at, more than about ten changes of address a second. */
const ADDRESS_INTERVAL_MS = 125;

interface LinkState {
  link: Link;
  /** Counts links opened, as opposed to changed by the page itself. */
  visits: number;
  /** Tells this entry of the browser's history from all others. */
  entry: number;
}

/** The entry keeps its number in `history.state`, so Back and Forward find it again. */
function presentEntry(): number {
  if (typeof history.state !== 'number') history.replaceState(Math.random(), '');
  return history.state as number;
}

export const useLinkStore = create<LinkState>(() => ({
  link: parseLink(location.hash),
  visits: 0,
  entry: presentEntry(),
}));

let cooling: number | undefined;
let stale = false;
/** The address as it was last read or written here. */
let knownHash = location.hash;

function replaceAddress(): void {
  // The browser changes the address first, and says so later. A write in between would undo that.
  if (location.hash !== knownHash) return;
  history.replaceState(history.state, '', formatLink(useLinkStore.getState().link));
  knownHash = location.hash;
}

function writeAddress(): void {
  stale = cooling !== undefined;
  if (stale) return;
  replaceAddress();
  cooling = window.setTimeout(() => {
    cooling = undefined;
    if (stale) writeAddress();
  }, ADDRESS_INTERVAL_MS);
}

function open(link: Link): void {
  stale = false;
  knownHash = location.hash;
  const entry = presentEntry();
  useLinkStore.setState(({ visits }) => ({ link, entry, visits: visits + 1 }));
}

window.addEventListener('hashchange', () => open(parseLink(location.hash)));

/** Changes some parameters in place; undefined removes one. */
export function setParams(changes: Params): void {
  useLinkStore.setState(({ link }) => ({
    link: { ...link, params: { ...link.params, ...changes } },
  }));
  writeAddress();
}

/** These show runs on the default chip, which their links to other pages must open as they are. */
const PAGES_OF_ONE_CHIP = ['learn', 'drbg'];

/** The link with the picked chip, unless it says `chip` itself. */
export function withChip(to: Link, { page, params }: Link = useLinkStore.getState().link): Link {
  const isKept = to.page === page || !PAGES_OF_ONE_CHIP.includes(page);
  if (!isKept || params.chip === undefined || 'chip' in to.params) return to;
  return { ...to, params: { ...to.params, chip: params.chip } };
}

/** Opens a link as a new history entry. Values too long for the address bar still arrive. */
export function navigate(to: Link): void {
  const link = withChip(to);
  if (stale) replaceAddress();
  history.pushState(null, '', formatLink(link));
  open(link);
}

export function useParam(name: string): string | undefined {
  return useLinkStore(({ link }) => link.params[name]);
}
