/** Choices that belong to a person, not to a link. */
import * as v from 'valibot';
import { create } from 'zustand';
import { DEFAULT_CLOCK_MHZ } from '../../../sim/text/time.ts';
import { readStored, storageKey, writeStored } from './stored.ts';

const SCHEMA = v.object({
  /** Absent: as the system prefers. */
  theme: v.optional(v.picklist(['light', 'dark'])),
  clockMhz: v.optional(v.pipe(v.number(), v.gtValue(0)), DEFAULT_CLOCK_MHZ),
});

export type Settings = v.InferOutput<typeof SCHEMA>;

const FORMAT = { formatVersion: 1, schema: SCHEMA };

export const useSettings = create<Settings>(
  () => readStored('settings', FORMAT) ?? v.parse(SCHEMA, {}),
);

/** Only what changes is laid over what is stored, which another tab may have written since. */
export function changeSettings(changes: Partial<Settings>): void {
  useSettings.setState(changes);
  const stored = readStored('settings', FORMAT);
  writeStored('settings', FORMAT, { ...useSettings.getState(), ...stored, ...changes });
}

window.addEventListener('storage', ({ key }) => {
  const stored = key === storageKey('settings') && readStored('settings', FORMAT);
  if (stored) useSettings.setState(stored);
});
