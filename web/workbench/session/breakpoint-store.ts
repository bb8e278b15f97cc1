/** Each core's breakpoints, kept in the browser. */
import * as v from 'valibot';
import { create } from 'zustand';
import { LARGEST_RAM_END } from '../../../sim/device/devices.ts';
import { sameTrigger, withBreakpoint } from '../../../sim/debugger/breakpoints.ts';
import type { Breakpoint, Trigger } from '../../../sim/debugger/breakpoints.ts';
import { readStored, writeStored } from '../../state/storage/stored.ts';
import type { StoredFormat } from '../../state/storage/stored.ts';

const COUNT = v.pipe(v.number(), v.integer(), v.minValue(0));

const FORMAT: StoredFormat<Breakpoint[]> = {
  formatVersion: 1,
  schema: v.array(
    v.object({
      trigger: v.variant('kind', [
        v.object({ kind: v.literal('line'), path: v.string(), line: COUNT }),
        v.object({ kind: v.literal('address'), byteAddress: COUNT }),
        v.object({ kind: v.literal('phase'), phase: v.string() }),
        v.object({
          kind: v.literal('watch'),
          addresses: v.pipe(v.array(v.pipe(COUNT, v.maxValue(LARGEST_RAM_END))), v.minLength(1)),
          use: v.picklist(['read', 'write', 'access']),
        }),
      ]),
      enabled: v.boolean(),
      block: v.optional(COUNT),
      round: v.optional(COUNT),
    }),
  ),
};

interface BreakpointState {
  coreId: string;
  breakpoints: Breakpoint[];
  /** The browser refused to keep them. */
  unsaved: boolean;
}

export const useBreakpoints = create<BreakpointState>(() => ({
  coreId: '',
  breakpoints: [],
  unsaved: false,
}));

function read(coreId: string): Breakpoint[] {
  return readStored(`breakpoints:${coreId}`, FORMAT) ?? [];
}

export function loadBreakpoints(coreId: string): void {
  if (coreId === useBreakpoints.getState().coreId) return;
  useBreakpoints.setState({ coreId, breakpoints: read(coreId), unsaved: false });
}

// Another tab's changes show here too, so that neither overwrites the other's.
window.addEventListener('storage', () => {
  const { coreId, unsaved } = useBreakpoints.getState();
  if (!unsaved) useBreakpoints.setState({ breakpoints: read(coreId) });
});

function change(edit: (breakpoints: Breakpoint[]) => Breakpoint[]): void {
  const { coreId, breakpoints: before } = useBreakpoints.getState();
  const breakpoints = edit(before);
  useBreakpoints.setState({
    breakpoints,
    unsaved: !writeStored(`breakpoints:${coreId}`, FORMAT, breakpoints),
  });
}

export function addBreakpoint(added: Breakpoint): void {
  change((all) => withBreakpoint(all, added));
}

/** Removes the breakpoint if there is no replacement. */
export function replaceBreakpoint(old: Breakpoint, replacement?: Breakpoint): void {
  change((all) =>
    replacement ? withBreakpoint(all, replacement, old) : all.filter((each) => each !== old),
  );
}

export function toggleBreakpoint(trigger: Trigger): void {
  change((all) => {
    const others = all.filter((breakpoint) => !sameTrigger(breakpoint.trigger, trigger));
    return others.length < all.length ? others : [...all, { trigger, enabled: true }];
  });
}
