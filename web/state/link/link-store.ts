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
}

export const useLinkStore = create<LinkState>(() => ({
  link: parseLink(location.hash),
  visits: 0,
}));

let cooling: number | undefined;
let stale = false;

function writeAddress(): void {
  stale = cooling !== undefined;
  if (stale) return;
  history.replaceState(null, '', formatLink(useLinkStore.getState().link));
  cooling = window.setTimeout(() => {
    cooling = undefined;
    if (stale) writeAddress();
  }, ADDRESS_INTERVAL_MS);
}

function open(link: Link): void {
  stale = false;
  useLinkStore.setState(({ visits }) => ({ link, visits: visits + 1 }));
}

window.addEventListener('hashchange', () => open(parseLink(location.hash)));

/** Changes some parameters in place; undefined removes one. */
export function setParams(changes: Params): void {
  useLinkStore.setState(({ link }) => ({
    link: { ...link, params: { ...link.params, ...changes } },
  }));
  writeAddress();
}

/** Opens a link as a new history entry. Values too long for the address bar still arrive. */
export function navigate(link: Link): void {
  if (stale) history.replaceState(null, '', formatLink(useLinkStore.getState().link));
  history.pushState(null, '', formatLink(link));
  open(link);
}

export function useParam(name: string): string | undefined {
  return useLinkStore(({ link }) => link.params[name]);
}
